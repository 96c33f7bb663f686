#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Reshape op, const Draw& draw) {
  const Tensor operand = draw.operand();
  op.shape = Draw::regrouped(operand.dims());
  return {op, {operand}};
}

}  // namespace optruth::fuzz
