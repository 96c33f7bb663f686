#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::identity_op {
namespace {

Sample draw_op(Identity op, const Draw& draw) {
  Sample sample{op, {}};
  for (const DType dtype : draw.dtypes())
    sample.inputs.push_back(draw.tensor({dtype, draw.operand_extents()}));
  return sample;
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = drawn_by<draw_op>, .weight = 0.1}; }

}  // namespace optruth::fuzz::identity_op
