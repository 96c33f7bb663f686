#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::concatenate_op {
namespace {

Sample draw_op(Concatenate op, const Draw& draw) {
  const std::int64_t count = draw.setting().operand ? Draw::between(1, 3) : Draw::operand_count();
  const DType dtype = draw.dtype();
  Dims dims = draw.operand_extents(1, count);
  op.dimension = Draw::between(0, std::ssize(dims) - 1);
  const std::int64_t usual = dims[op.dimension];
  Sample sample{op, {}};
  for (std::int64_t i = 0; i < count; ++i) {
    dims[op.dimension] =
        (i > 0 || !draw.setting().operand) && Draw::one_in(2) ? Draw::between(0, usual + 1) : usual;
    sample.inputs.push_back(draw.tensor({dtype, dims}));
  }
  return sample;
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 3,
          .rules = {{"concatenate.joins"}, {"concatenate.empty-operands", Trait::empty_tensor}},
          .merges_with = {"slice", "concatenate", "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::concatenate_op
