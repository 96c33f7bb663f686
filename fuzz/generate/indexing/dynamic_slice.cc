#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::dynamic_slice_op {
namespace {

Sample draw_op(DynamicSlice op, const Draw& draw) {
  const Tensor operand = draw.operand();
  op.slice_sizes = draw_block(operand.dims());
  Sample sample{op, {operand}};
  append_starts(draw, op.slice_sizes, sample.inputs);
  return sample;
}

void fit(DynamicSlice& op, StepShapes& shapes) { clamp_to(op.slice_sizes, shapes.inputs[0]); }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 3,
          .fit = typed<fit>,
          .rules = {{"dynamic_slice.start-value", Trait::extent_past_index_type},
                    {"dynamic_slice.start-value", Trait::index_past_32_bits},
                    {"dynamic_slice.clamp", Trait::index_out_of_range},
                    {"dynamic_slice.elements"}},
          .merges_with = {"dynamic_slice", "dynamic_update_slice", "slice", "pad",
                          "broadcast_in_dim", "transpose", "iota"}};
}

}  // namespace optruth::fuzz::dynamic_slice_op
