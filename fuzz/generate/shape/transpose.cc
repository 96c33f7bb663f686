#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Transpose op, const Draw& draw) {
  const Tensor operand = draw.operand();
  op.permutation = Draw::shuffled(Draw::axes(operand.shape().rank(), operand.shape().rank()));
  return {op, {operand}};
}

}  // namespace optruth::fuzz
