#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Compare op, const Draw& draw) {
  const Tensor lhs = draw.operand();
  op.comparison_direction = static_cast<Direction>(Draw::between(0, 5));
  if (info(lhs.dtype()).is(kFloat) && Draw::one_in(3)) op.compare_type = CompareType::total_order;
  return {op, {lhs, draw.tensor(lhs.shape())}};
}

}  // namespace optruth::fuzz
