#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::iota_op {
namespace {

Sample draw_op(Iota op, const Draw& draw) {
  op.dtype = draw.dtype(kNumber);
  op.shape = draw.operand_extents(1);
  op.iota_dimension = Draw::between(0, std::ssize(op.shape) - 1);
  return {op, {}};
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = drawn_by<draw_op>, .rules = {{"iota.counts"}}}; }

}  // namespace optruth::fuzz::iota_op
