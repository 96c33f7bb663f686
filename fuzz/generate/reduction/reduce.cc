#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Reduce op, const Draw& draw) {
  const Dims dims = draw.operand_extents();
  const std::vector<DType> dtypes = draw.dtypes();
  op.combiner = Draw::combiner(dtypes);
  op.dimensions = Draw::shuffled(Draw::axes(std::ssize(dims), Draw::between(0, std::ssize(dims))));
  Sample sample{op, {}};
  for (const DType dtype : dtypes) sample.inputs.push_back(draw.tensor({dtype, dims}));
  for (const DType dtype : dtypes) sample.inputs.push_back(draw_init(draw, op.combiner, dtype));
  return sample;
}

}  // namespace optruth::fuzz
