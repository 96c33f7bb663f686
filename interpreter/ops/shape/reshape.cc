#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const Reshape& op, Invocation& call) {
  return {call.inputs[0].reshaped(op.shape)};
}

}  // namespace optruth
