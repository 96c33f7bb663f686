#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::Stack op, const Draw& draw) {
  const std::int64_t count = Draw::operand_count();
  const Shape shape(draw.dtype(), draw.operand_extents(0, count));
  op.axis = Draw::axis(shape.rank() + 1);
  Sample sample{op, {}};
  for (std::int64_t i = 0; i < count; ++i) sample.inputs.push_back(draw.tensor(shape));
  return sample;
}

}  // namespace optruth::fuzz
