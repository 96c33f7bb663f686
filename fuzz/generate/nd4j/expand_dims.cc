#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_expand_dims_op {
namespace {

Sample draw_op(nd4j::ExpandDims op, const Draw& draw) {
  const Tensor x = draw.operand();
  op.axis = Draw::axis(x.shape().rank() + 1);
  return {op, {x}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"nd4j.expand_dims.inserts"},
                    {"nd4j.expand_dims.negative-axis", Trait::negative_axis}}};
}

}  // namespace optruth::fuzz::nd4j_expand_dims_op
