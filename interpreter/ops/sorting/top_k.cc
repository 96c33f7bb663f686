#include "interpreter/eval/implementation.h"
#include "interpreter/formats/mlir/pretty_reader.h"
#include "interpreter/ir/builder.h"

namespace optruth::top_k_op {
namespace {

Callee add_comparison(const TopK& op, DType dtype, Program& program) {
  Builder builder(program);
  const ValueIds keys = {builder.parameter({dtype, {}}), builder.parameter({dtype, {}})};
  for (int side = 0; side < 2; ++side) builder.parameter({DType::s32, {}});
  const Compare precedes{op.largest ? Direction::gt : Direction::lt,
                         info(dtype).is(kFloat) ? CompareType::total_order : CompareType::notype};
  return {builder.finish({builder.op(precedes, keys)})};
}

// top_k.order: the start of a sort of the elements and their indices.
Program form(const TopK& op, InputShapes inputs, int /*number*/) {
  const Shape& shape = inputs[0];
  Program program;
  const Apply sort{Sort{.is_stable = op.is_stable}, add_comparison(op, shape.dtype(), program)};
  Builder builder(program);
  const ValueId operand = builder.parameter(shape);
  ValueIds results = builder.apply(
      sort, {operand, builder.op(Iota{DType::s32, shape.dims(), shape.rank() - 1}, {})});
  Slice start{Dims(shape.rank()), shape.dims()};
  start.limit_indices.back() = op.k;
  for (ValueId& result : results) result = builder.op(start, {result});
  program.entry = builder.finish(results);
  return program;
}

bool reads_nan_bits(const TopK& /*op*/) { return true; }

// "(%x, k = 3)"
void read_pretty(mlir::PrettyReader& in) {
  mlir::Cursor arguments = in.group("an operand and k");
  in.operation().operands.push_back(arguments.take("an operand", "%"));
  while (arguments.accept(",")) {
    const std::string_view name = arguments.take("an attribute");
    arguments.take("'='", "=");
    in.operation().attributes.push_back({name, arguments.take("a value")});
  }
  arguments.expect_end();
}

std::string refuse_smallest(const TopK& op) {
  if (!op.largest) fail(ErrorKind::unsupported, "StableHLO cannot say a top_k of the smallest");
  return "";
}

std::string largest_text(const TopK& op) { return op.largest ? "true" : "false"; }
std::string stability_text(const TopK& op) { return op.is_stable ? "" : "false"; }

}  // namespace

OpImplementation implementation() {
  return {.evaluate = evaluate_composite,
          .composite = {typed<form>},
          .reads_nan_bits = typed<reads_nan_bits>,
          .visits =
              [](const AnyOp&, const Tensors& inputs, InputShapes) {
                return 2 + std::log2(1 + static_cast<double>(inputs[0].dims().back()));
              },
          .hlo = {{{"largest", {"largest"}, nullptr, typed<largest_text>},
                   {"is_stable", {"is_stable"}, nullptr, typed<stability_text>}}},
          .mlir = {.read_pretty = read_pretty,
                   .groups = {{"largest", {"largest"}, nullptr, typed<refuse_smallest>},
                              {"is_stable", {"is_stable"}, nullptr, typed<stability_text>}}}};
}

}  // namespace optruth::top_k_op
