#include "spec/ops/pointwise/elementwise.h"

#include <algorithm>
#include <utility>

#include "spec/ops/constraints.h"

namespace optruth {
namespace {

static_assert(std::ranges::all_of(kElementwiseTable,
                                  [](const auto& row) { return &row_of(row.kind) == &row; }),
              "the rows must stand in the order of Elementwise::Kind");

constexpr auto kCombiners = std::to_array<std::pair<Combiner, CombinerFunction>>({
    {Combiner::add, {Function::add}},
    {Combiner::subtract, {Function::subtract}},
    {Combiner::multiply, {Function::multiply}},
    {Combiner::divide, {Function::divide}},
    {Combiner::maximum, {Function::maximum}},
    {Combiner::minimum, {Function::minimum}},
    {Combiner::bit_and, {Function::bit_and}},
    {Combiner::bit_or, {Function::bit_or}},
    {Combiner::bit_xor, {Function::bit_xor}},
    {Combiner::reverse_subtract, {Function::subtract, true}},
    {Combiner::reverse_divide, {Function::divide, true}},
});

}  // namespace

std::optional<DType> result_type(const ElementwiseRow& row, DType operand) {
  if (!info(operand).is(row.accepts)) return std::nullopt;
  if (row.gives == Gives::same) return operand;
  if (row.gives == Gives::part) return part_type(operand);
  if (row.gives == Gives::pred) return DType::pred;
  if (operand == DType::f32) return DType::c64;
  return operand == DType::f64 ? std::optional(DType::c128) : std::nullopt;
}

std::optional<Function> function_of(const OpDefinition& op) {
  const auto* function = std::any_cast<Elementwise>(&op.prototype.attributes);
  return function == nullptr ? std::nullopt : std::optional(function->kind);
}

std::optional<CombinerFunction> function_of(Combiner combiner) {
  for (const auto& [named, function] : kCombiners) {
    if (named == combiner) return function;
  }
  return std::nullopt;
}

std::optional<Combiner> combiner_of(CombinerFunction function) {
  for (const auto& [named, defined] : kCombiners) {
    if (defined == function) return named;
  }
  return std::nullopt;
}

}  // namespace optruth

namespace optruth::elementwise_op {
namespace {

Shapes resolve(Elementwise& op, InputShapes inputs) {
  const ElementwiseRow& row = row_of(op.kind);
  require_input_count(inputs, row.arity);
  require_same_type("elementwise.same-type", "the operands", inputs);
  const Shape& operand = inputs[op.kind == Function::clamp ? 1 : 0];
  if (op.kind == Function::clamp) {
    for (const Shape& bound : inputs) {
      require(bound.rank() == 0 || bound.dims() == operand.dims(), "elementwise.clamp-bounds",
              "the bound {} must have rank 0 or the shape of {}", bound, operand);
    }
  } else {
    require_same_dims("elementwise.same-shape", "the operands", inputs);
  }
  if (op.kind == Function::remainder && info(operand.dtype()).is(kComplex)) {
    fail(ErrorKind::unsupported,
         "unsupported on complex numbers, where StableHLO allows it but gives no result");
  }
  const std::optional<DType> result = result_type(row, operand.dtype());
  require(result.has_value(), "elementwise.defined-on-type", "is not defined on {}",
          operand.dtype());
  return {Shape(*result, operand.dims())};
}

std::vector<OperandGroup> operands_with(int arity) {
  if (arity == 1) return {{"operand"}};
  if (arity == 2) return {{"lhs"}, {"rhs"}};
  return {{"min"}, {"operand"}, {"max"}};
}

}  // namespace

OpDefinitions definitions() {
  OpDefinitions all;
  for (const ElementwiseRow& row : kElementwiseTable) {
    all.push_back({.name = row.name,
                   .hlo_name = row.hlo_name,
                   .family = Family::pointwise,
                   .page = "elementwise",
                   .op_class = OpClass::pointwise,
                   .operands = operands_with(row.arity),
                   .prototype = Elementwise{row.kind},
                   .resolve = typed<resolve>});
  }
  return all;
}

}  // namespace optruth::elementwise_op
