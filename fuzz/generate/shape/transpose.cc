#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::transpose_op {
namespace {

Sample draw_op(Transpose op, const Draw& draw) {
  const Tensor operand = draw.operand();
  op.permutation = Draw::shuffled(Draw::axes(operand.shape().rank(), operand.shape().rank()));
  return {op, {operand}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .is_glue = true,
          .rules = {{"transpose.axes"}},
          .merges_with = {"transpose", "reshape", "broadcast_in_dim", "dot_general"}};
}

}  // namespace optruth::fuzz::transpose_op
