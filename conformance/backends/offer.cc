#include "conformance/backends/offer.h"

#include <algorithm>

#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/placements.h"
#include "interpreter/formats/writers.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/ir/unsupported.h"
#include "spec/registry/operands.h"
#include "spec/types/overloaded.h"

namespace optruth {
namespace {

// The ops and the types that a case asks of a back end.
struct Needs {
  std::set<std::string_view> ops{};
  std::set<DType> dtypes{};
  std::set<DType> index_dtypes{};

  void add_inputs(const AnyOp& op, InputShapes inputs) {
    ops.insert(op.name());
    const Operands layout = operands_of(op, inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      (layout[i].is_index() ? index_dtypes : dtypes).insert(inputs[i].dtype());
    }
  }

  void add_results(InputShapes results) {
    for (const Shape& result : results) dtypes.insert(result.dtype());
  }
};

// The ops within a combiner or a comparison are part of the op that takes it.
Needs needs_of(const Program& program) {
  Needs needs;
  std::vector<bool> reached(program.computations.size());
  reached[program.entry] = true;
  for (std::size_t i = reached.size(); i-- > 0;) {
    if (!reached[i]) continue;
    const Computation& computation = program.computations[i];
    for (const Instruction& instruction : computation.instructions) {
      const Shapes operands = computation.shapes_of(instruction.operands);
      std::visit(Overloaded{[&](const Apply& apply) {
                              needs.add_inputs(apply.op, operands);
                              needs.add_results(computation.shapes_of(instruction.results));
                            },
                            [&](const While&) { needs.ops.insert("while"); },
                            [&](const Branch&) {
                              needs.ops.insert(operands[0].dtype() == DType::pred ? "if" : "case");
                            },
                            [&](const Map&) { needs.ops.insert("map"); },
                            [&](const Opaque& opaque) {
                              if (!opaque.what.empty()) needs.ops.insert(opaque.what);
                            },
                            [](const auto&) {}},
                 instruction.action);
      if (std::holds_alternative<Apply>(instruction.action)) continue;
      for (const Callee* callee : callees_of(instruction)) reached[callee->computation] = true;
    }
  }

  needs.add_results(program.main().shapes_of(program.main().results));
  return needs;
}

Needs needs_of(const Request& request) {
  const auto* op = std::get_if<AnyOp>(&request.test.subject);
  if (op == nullptr && request.program != nullptr) {
    Needs needs = needs_of(*request.program);
    for (const Tensor& input : request.inputs) {
      if (!needs.index_dtypes.contains(input.dtype())) needs.dtypes.insert(input.dtype());
    }
    return needs;
  }
  Needs needs;
  if (op == nullptr) {
    needs.add_results(shapes_of(request.inputs));
    return needs;
  }
  needs.add_inputs(*op, shapes_of(request.inputs));
  if (request.program != nullptr && !op->definition().gives_indices) {
    needs.add_results(request.program->main().shapes_of(request.program->main().results));
  }
  return needs;
}

void require_types(const Needs& needs, const Declarations& declared) {
  for (const DType dtype : needs.dtypes) {
    if (!declared.takes_dtype(dtype)) fail(ErrorKind::unsupported, "it does not declare {}", dtype);
  }
  for (const DType dtype : needs.index_dtypes) {
    if (!declared.takes_index_dtype(dtype))
      fail(ErrorKind::unsupported, "it does not declare indices of {}", dtype);
  }
}

void require_in_range(const Request& request, Semantics semantics) {
  constexpr std::string_view kWhy =
      "it declares in_range_indices_only, and an index is out of range";
  if (request.refusal != nullptr && request.refusal->kind() == ErrorKind::out_of_range)
    fail(ErrorKind::unsupported, kWhy);
  if (request.refusal != nullptr) return;
  const auto* op = std::get_if<AnyOp>(&request.test.subject);
  const auto lists_stray_index = op == nullptr ? nullptr : op->definition().lists_stray_index;
  if (lists_stray_index != nullptr && lists_stray_index(*op, shapes_of(request.inputs)))
    fail(ErrorKind::unsupported, kWhy);
  const auto check = [&](const Apply& apply, const Tensors& inputs) -> std::optional<Tensors> {
    if (!indices_in_range(apply.op, inputs)) fail(ErrorKind::unsupported, kWhy);
    return std::nullopt;
  };
  evaluate_program(*request.program, request.inputs, {semantics, request.limits, check});
}

// What an empty list of that meaning stands for on each axis.
std::optional<std::int64_t> neutral_entry(Meaning meaning) {
  switch (meaning) {
    case Meaning::strides:
    case Meaning::base_dilations:
    case Meaning::window_dilations:
      return 1;
    case Meaning::edge_padding:
    case Meaning::interior_padding:
      return 0;
    default:
      return std::nullopt;
  }
}

// An invalid op gets what defaults the rank of its first input allows.
AnyOp with_defaults(const AnyOp& op, const Tensors& inputs) {
  try {
    BoundOp bound = bind_values(op, inputs);
    resolve_op(bound.op, shapes_of(std::span(inputs).first(bound.input_count)));
    return bound.op;
  } catch (const Error&) {
    AnyOp filled = op;
    const std::size_t rank = inputs.empty() ? 0 : inputs[0].dims().size();
    for (const Field& field : fields_of(filled)) {
      Padding* const* padding = std::get_if<Padding*>(&field.member);
      if (padding != nullptr && std::holds_alternative<PaddingMode>(**padding))
        **padding = PaddingPairs(rank);
      Dims* const* list = std::get_if<Dims*>(&field.member);
      if (list == nullptr || !(*list)->empty()) continue;
      if (const std::optional<std::int64_t> entry = neutral_entry(field.meaning))
        (*list)->assign(rank, *entry);
    }
    return filled;
  }
}

std::string text_of(const Request& request, Dialect dialect, const Declarations& declared) {
  const auto* own = std::get_if<ProgramText>(&request.test.subject);
  if (dialect == Dialect::stablehlo && request.refusal != nullptr &&
      request.refusal->rule() == "program.no-recursion") {
    fail(ErrorKind::unsupported, "optruth refuses recursion, but StableHLO does not");
  }
  // A back end might reject an op that optruth has left out, which would be no fault of its own.
  const Program* program = request.program;
  const bool is_other =
      program != nullptr && unsupported_in(*program).empty() &&
      (!program->left_out.empty() || (program->was_dynamic && !declared.dynamic_shapes));
  const bool is_restated =
      program != nullptr && program->is_restated &&
      (unsupported_in(*program).empty() || (own != nullptr && !own->function.empty()));
  if (own != nullptr && own->dialect == dialect && !own->is_test_file && !is_other && !is_restated)
    return own->text;
  if (request.refusal != nullptr)
    fail(ErrorKind::unsupported, "what must be rejected cannot be written as {}", name_of(dialect));
  return write_program(*request.program, dialect);
}

void require_ops(const Needs& needs, const Declarations& declared) {
  for (const std::string_view op : needs.ops) {
    if (!declared.takes_op(op)) fail(ErrorKind::unsupported, "it does not declare the op {}", op);
  }
}

}  // namespace

Offer offer_for(const Request& request, const Declarations& declared) {
  if (request.refusal != nullptr && !declared.validates) {
    fail(ErrorKind::unsupported, "the case must be rejected, and it does not declare validates");
  }
  const auto* op = std::get_if<AnyOp>(&request.test.subject);
  const bool accumulates = op != nullptr && accumulator_of(*op).has_value();
  // A back end that has never heard of the attribute would ignore it, and be failed unfairly.
  const bool knows_attributes = !accumulates || declared.takes_accumulate_in();
  const bool knows_op = op != nullptr && declared.takes_op(op->name()) && knows_attributes;
  const Needs needs = needs_of(request);
  if (!knows_op) {
    // In text, a lowered op is the ops that define it.
    const bool expands = op != nullptr && !declared.dialects.empty() &&
                         request.program != nullptr &&
                         (accumulates || !op->definition().is_in_text());
    require_ops(expands ? needs_of(*request.program) : needs, declared);
    if (expands && accumulates) require_types(needs_of(*request.program), declared);
  }
  require_types(needs, declared);

  Offer offer;
  if (knows_op && declared.reads_op) offer.op = with_defaults(*op, request.inputs);
  std::string why_not = knows_attributes ? "the case is program text, and it reads single ops"
                                         : "it does not declare the attribute accumulate_in";
  for (const Dialect dialect : declared.dialects) {
    try {
      offer.texts[dialect] = text_of(request, dialect, declared);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unsupported) throw;
      why_not = error.message();
    }
  }
  if (!offer.op && offer.texts.empty()) throw Error(ErrorKind::unsupported, why_not);
  if (declared.in_range_indices_only) require_in_range(request, declared.freedoms.semantics);
  return offer;
}

}  // namespace optruth
