#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::dynamic_update_slice_op {
namespace {

Sample draw_op(DynamicUpdateSlice op, const Draw& draw) {
  const Tensor operand = draw.operand();
  const Dims sizes = draw_block(operand.dims());
  Sample sample{op, {operand, draw.tensor({operand.dtype(), sizes})}};
  append_starts(draw, sizes, sample.inputs);
  return sample;
}

void fit(DynamicUpdateSlice& /*op*/, StepShapes& shapes) {
  clamp_to(shapes.inputs[1], shapes.inputs[0]);
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 3,
          .fit = typed<fit>,
          .rules = {{"dynamic_update_slice.start-value", Trait::extent_past_index_type},
                    {"dynamic_update_slice.start-value", Trait::index_past_32_bits},
                    {"dynamic_update_slice.clamp", Trait::index_out_of_range},
                    {"dynamic_update_slice.writes"},
                    {"dynamic_update_slice.inputs-unchanged", Trait::input_read_from_operand}},
          .merges_with = {"dynamic_update_slice", "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::dynamic_update_slice_op
