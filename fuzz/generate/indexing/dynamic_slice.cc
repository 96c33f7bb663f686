#include "fuzz/generate/generators.h"
#include "fuzz/generate/indices.h"

namespace optruth::fuzz {

Sample draw_sample(DynamicSlice op, const Draw& draw) {
  const Tensor operand = draw.operand();
  op.slice_sizes = draw_block(operand.dims());
  Sample sample{op, {operand}};
  append_starts(draw, op.slice_sizes, sample.inputs);
  return sample;
}

}  // namespace optruth::fuzz
