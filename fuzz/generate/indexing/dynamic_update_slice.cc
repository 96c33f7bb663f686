#include "fuzz/generate/generators.h"
#include "fuzz/generate/indices.h"

namespace optruth::fuzz {

Sample draw_sample(DynamicUpdateSlice op, const Draw& draw) {
  const Tensor operand = draw.operand();
  const Dims sizes = draw_block(operand.dims());
  Sample sample{op, {operand, draw.tensor({operand.dtype(), sizes})}};
  append_starts(draw, sizes, sample.inputs);
  return sample;
}

}  // namespace optruth::fuzz
