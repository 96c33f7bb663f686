#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::ExpandDims op, const Draw& draw) {
  const Tensor x = draw.operand();
  op.axis = Draw::axis(x.shape().rank() + 1);
  return {op, {x}};
}

}  // namespace optruth::fuzz
