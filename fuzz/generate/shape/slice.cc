#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::slice_op {
namespace {

Sample draw_op(Slice op, const Draw& draw) {
  const Tensor operand = draw.operand();
  for (const std::int64_t extent : operand.dims()) {
    const bool whole = Draw::one_in(2);
    const std::int64_t start = whole ? 0 : Draw::between(0, extent / 2);
    op.start_indices.push_back(start);
    op.limit_indices.push_back(whole ? extent : extent - Draw::between(0, extent - start));
    op.strides.push_back(Draw::one_in(3) ? Draw::among<std::int64_t>({2, 2, 3, 7, extent + 1}) : 1);
  }
  return {op, {operand}};
}

void fit(Slice& op, StepShapes& shapes) {
  clamp_to(op.limit_indices, shapes.inputs[0]);
  clamp_to(op.start_indices, op.limit_indices);
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 2,
          .is_glue = true,
          .fit = typed<fit>,
          .rules = {{"slice.result-shape"}, {"slice.elements"}},
          .merges_with = {"slice", "pad", "concatenate", "reverse", "broadcast_in_dim", "reshape",
                          "iota", "sort", "dynamic_slice"}};
}

}  // namespace optruth::fuzz::slice_op
