#include "spec/ops/pointwise/reduce_precision.h"

#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::reduce_precision_op {
namespace {

Sample draw_op(ReducePrecision op, const Draw& draw) {
  const ElementType& type = info(draw.dtype(kFloat));
  op.exponent_bits = Draw::between(1, type.exponent_bits + 1);
  op.mantissa_bits = Draw::between(0, Draw::one_in(2) ? 3 : type.mantissa_bits + 1);
  return {op, {draw.tensor({type.dtype, draw.operand_extents()})}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.3,
          .rules = {{"reduce_precision.rounds"}, {"reduce_precision.nan", Trait::nan}}};
}

}  // namespace optruth::fuzz::reduce_precision_op
