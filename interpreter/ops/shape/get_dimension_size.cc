#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const GetDimensionSize& op, Invocation& call) {
  return {Tensor(from_bits(DType::s32, call.inputs[0].dims()[op.dimension]))};
}

}  // namespace optruth
