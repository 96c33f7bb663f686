#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::get_dimension_size_op {
namespace {

Sample draw_op(GetDimensionSize op, const Draw& draw) {
  const Tensor operand = draw.operand(1);
  op.dimension = Draw::between(0, operand.shape().rank() - 1);
  return {op, {operand}};
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = drawn_by<draw_op>, .weight = 0.2}; }

}  // namespace optruth::fuzz::get_dimension_size_op
