#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const Pad& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  Tensor result(call.results[0], call.inputs[1].at(0));
  Dims result_index(operand.dims().size());
  for_each_index(operand.dims(), [&](const Dims& operand_index) {
    for (std::size_t axis = 0; axis < result_index.size(); ++axis) {
      result_index[axis] =
          op.edge_padding_low[axis] + operand_index[axis] * (op.interior_padding[axis] + 1);
      if (result_index[axis] < 0 || result_index[axis] >= result.dims()[axis]) return;
    }
    result.set(result_index, operand.at(operand_index));
  });
  return {result};
}

}  // namespace optruth
