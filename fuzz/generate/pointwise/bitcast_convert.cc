#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::bitcast_convert_op {
namespace {

// Back ends store pred and the types narrower than a byte in ways of their own.
bool is_castable(const ElementType& type) { return type.dtype != DType::pred && type.bits >= 8; }

Sample draw_op(BitcastConvert op, const Draw& draw) {
  const ElementType& from = info(draw.dtype(kInteger | kFloat));
  Dims dims = draw.operand_extents();
  const ElementType& to =
      info(Draw({.declared = draw.setting().declared}).dtype(kInteger | kFloat));
  op.dtype = is_castable(from) && is_castable(to) ? to.dtype : from.dtype;
  if (info(op.dtype).bits > from.bits) dims.push_back(to.bits / from.bits);
  return {op, {draw.tensor({from.dtype, dims})}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.3,
          .rules = {{"bitcast_convert.joins"}},
          .merges_with = {"bitcast_convert"}};
}

}  // namespace optruth::fuzz::bitcast_convert_op
