#include "interpreter/eval/implementation.h"

namespace optruth::concatenate_op {
namespace {

Tensors evaluate(const Concatenate& op, Invocation& call) {
  Tensor result(call.results[0]);
  std::int64_t start = 0;
  Dims result_index;
  for (const Tensor& input : call.inputs) {
    for_each_index(input.dims(), [&](const Dims& input_index) {
      result_index = input_index;
      result_index[op.dimension] += start;
      result.set(result_index, input.at(input_index));
    });
    start += input.dims()[op.dimension];
  }
  return {result};
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .move_rule = "concatenate.joins",
          .hlo = {{{"dimensions", {"dimension"}}}},
          .mlir = {{{"dimension", "dim"}}}};
}

}  // namespace optruth::concatenate_op
