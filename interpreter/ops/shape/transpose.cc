#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const Transpose& op, Invocation& call) {
  Dims operand_index(op.permutation.size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    for (std::size_t axis = 0; axis < result_index.size(); ++axis) {
      operand_index[op.permutation[axis]] = result_index[axis];
    }
    return call.inputs[0].at(operand_index);
  })};
}

}  // namespace optruth
