#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::convert_op {
namespace {

Sample draw_op(Convert op, const Draw& draw) {
  op.dtype = draw.afresh().dtype();
  return {op, {draw.operand()}};
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = drawn_by<draw_op>, .merges_with = {"convert", "iota"}}; }

}  // namespace optruth::fuzz::convert_op
