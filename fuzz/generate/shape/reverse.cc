#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::reverse_op {
namespace {

Sample draw_op(Reverse op, const Draw& draw) {
  const Tensor operand = draw.operand();
  const std::int64_t rank = operand.shape().rank();
  op.dimensions = Draw::shuffled(Draw::axes(rank, Draw::between(0, rank)));
  return {op, {operand}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .is_glue = true,
          .rules = {{"reverse.elements"}},
          .merges_with = {"reverse", "pad", "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::reverse_op
