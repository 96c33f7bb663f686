#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::compare_op {
namespace {

Sample draw_op(Compare op, const Draw& draw) {
  const Tensor lhs = draw.operand();
  op.comparison_direction = static_cast<Direction>(Draw::between(0, 5));
  if (info(lhs.dtype()).is(kFloat) && Draw::one_in(3)) op.compare_type = CompareType::total_order;
  return {op, {lhs, draw.tensor(lhs.shape())}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"compare.direction"},
                    {"compare.total-order", Feature::choice("compare_type", "TOTALORDER")}},
          .merges_with = {"convert", "iota"}};
}

}  // namespace optruth::fuzz::compare_op
