#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_stack_op {
namespace {

Sample draw_op(nd4j::Stack op, const Draw& draw) {
  const std::int64_t count = Draw::operand_count();
  const Shape shape(draw.dtype(), draw.operand_extents(0, count));
  op.axis = Draw::axis(shape.rank() + 1);
  Sample sample{op, {}};
  for (std::int64_t i = 0; i < count; ++i) sample.inputs.push_back(draw.tensor(shape));
  return sample;
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"nd4j.stack.layers"}, {"nd4j.stack.negative-axis", Trait::negative_axis}}};
}

}  // namespace optruth::fuzz::nd4j_stack_op
