#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Sort op, const Draw& draw) {
  const Dims dims = draw.operand_extents(1);
  op.comparator = Draw::among({Direction::lt, Direction::gt});
  op.dimension = Draw::axis(std::ssize(dims));
  op.is_stable = !Draw::one_in(3);
  Sample sample{op, {}};
  for (const DType dtype : draw.dtypes()) sample.inputs.push_back(draw.tensor({dtype, dims}));
  return sample;
}

}  // namespace optruth::fuzz
