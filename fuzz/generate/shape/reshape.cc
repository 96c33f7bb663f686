#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::reshape_op {
namespace {

Sample draw_op(Reshape op, const Draw& draw) {
  const Tensor operand = draw.operand();
  op.shape = Draw::regrouped(operand.dims());
  return {op, {operand}};
}

void fit(Reshape& op, StepShapes& shapes) { fit_extents(op.shape, shapes.inputs[0]); }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .is_glue = true,
          .fit = typed<fit>,
          .rules = {{"reshape.row-major"}},
          .merges_with = {"reshape", "transpose", "broadcast_in_dim", "iota"}};
}

}  // namespace optruth::fuzz::reshape_op
