#include "interpreter/eval/implementation.h"

namespace optruth::transpose_op {
namespace {

Tensors evaluate(const Transpose& op, Invocation& call) {
  Dims operand_index(op.permutation.size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    for (std::size_t axis = 0; axis < result_index.size(); ++axis) {
      operand_index[op.permutation[axis]] = result_index[axis];
    }
    return call.inputs[0].at(operand_index);
  })};
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .move_rule = "transpose.axes",
          .hlo = {{{"dimensions", {"permutation"}}}},
          .mlir = {{{"permutation", "dims"}}}};
}

}  // namespace optruth::transpose_op
