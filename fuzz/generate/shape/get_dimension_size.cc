#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(GetDimensionSize op, const Draw& draw) {
  const Tensor operand = draw.operand(1);
  op.dimension = Draw::between(0, operand.shape().rank() - 1);
  return {op, {operand}};
}

}  // namespace optruth::fuzz
