#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::BiasAdd op, const Draw& draw) {
  op.channels_first = Draw::one_in(2);
  const Tensor x = draw.operand(op.channels_first ? 2 : 1);
  return {op, {x, draw.tensor({x.dtype(), {op.channels_first ? x.dims()[1] : x.dims().back()}})}};
}

}  // namespace optruth::fuzz
