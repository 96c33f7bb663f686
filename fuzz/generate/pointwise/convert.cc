#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::convert_op {
namespace {

Sample draw_op(Convert op, const Draw& draw) {
  op.dtype = draw.dtype();
  return {op, {draw.operand()}};
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = drawn_by<draw_op>}; }

}  // namespace optruth::fuzz::convert_op
