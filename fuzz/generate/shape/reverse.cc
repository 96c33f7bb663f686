#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Reverse op, const Draw& draw) {
  const Tensor operand = draw.operand();
  const std::int64_t rank = operand.shape().rank();
  op.dimensions = Draw::shuffled(Draw::axes(rank, Draw::between(0, rank)));
  return {op, {operand}};
}

}  // namespace optruth::fuzz
