#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_shape_of_op {
namespace {

Sample draw_op(nd4j::ShapeOf op, const Draw& draw) { return {op, {draw.operand()}}; }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>, .weight = 0.2, .rules = {{"nd4j.shape_of.extents"}}};
}

}  // namespace optruth::fuzz::nd4j_shape_of_op
