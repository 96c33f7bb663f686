#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::nd4j_reshape_op {
namespace {

Sample draw_op(nd4j::Reshape op, const Draw& draw) {
  const Tensor x = draw.operand();
  Dims dims = Draw::regrouped(x.dims());
  if (!dims.empty() && x.elements() > 0 && Draw::one_in(2))
    dims[Draw::between(0, std::ssize(dims) - 1)] = -1;
  return {std::move(op), {x, draw.extents_input(dims)}};
}

void fit(nd4j::Reshape& op, StepShapes& shapes) { fit_extents(op.shape, shapes.inputs[0]); }

}  // namespace

OpFuzzing fuzzing() {
  return {
      .draw = drawn_by<draw_op>,
      .fit = typed<fit>,
      .rules = {{"nd4j.reshape.keeps-order"}, {"nd4j.reshape.zero-extent", Trait::empty_tensor}}};
}

}  // namespace optruth::fuzz::nd4j_reshape_op
