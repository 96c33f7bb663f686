#include "interpreter/eval/implementation.h"

namespace optruth::reverse_op {
namespace {

Tensors evaluate(const Reverse& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  Dims operand_index;
  return {generate(call.results[0], [&](const Dims& result_index) {
    operand_index = result_index;
    for (const std::int64_t axis : op.dimensions) {
      operand_index[axis] = operand.dims()[axis] - 1 - result_index[axis];
    }
    return operand.at(operand_index);
  })};
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .move_rule = "reverse.elements",
          .mlir = {{{"dimensions", "dims"}}}};
}

}  // namespace optruth::reverse_op
