#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const BroadcastInDim& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  Dims operand_index(operand.dims().size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    for (std::size_t axis = 0; axis < operand_index.size(); ++axis) {
      const bool repeats = operand.dims()[axis] == 1;
      operand_index[axis] = repeats ? 0 : result_index[op.broadcast_dimensions[axis]];
    }
    return operand.at(operand_index);
  })};
}

}  // namespace optruth
