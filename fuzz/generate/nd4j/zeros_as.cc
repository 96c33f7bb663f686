#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_zeros_as_op {
namespace {

Sample draw_op(nd4j::ZerosAs op, const Draw& draw) { return {op, {draw.operand()}}; }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>, .weight = 0.2, .rules = {{"nd4j.zeros_as.zeros"}}};
}

}  // namespace optruth::fuzz::nd4j_zeros_as_op
