#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_where_op {
namespace {

Tensors draw_choice(const Draw& draw, DType mask_type) {
  const Tensor x = draw.operand();
  Dims mask = x.dims();
  if (!mask.empty() && Draw::one_in(3))
    mask = Draw::among<Dims>({{mask[0]}, {1, mask[0]}, {mask[0], 1}});
  return {draw.tensor({mask_type, mask}), x, draw.tensor(x.shape())};
}

Sample draw_op(nd4j::Where op, const Draw& draw) {
  const DType mask_type = Draw::one_in(2) ? draw.dtype() : DType::pred;
  if (Draw::one_in(2)) return {op, draw_choice(draw, mask_type)};
  return {op, {draw.tensor({mask_type, draw.operand_extents()})}};
}

Sample draw_op(nd4j::Select op, const Draw& draw) { return {op, draw_choice(draw, DType::pred)}; }

Sample draw_either(const AnyOp& op, const Draw& draw) {
  return op.is<nd4j::Where>() ? draw_op(op.as<nd4j::Where>(), draw)
                              : draw_op(op.as<nd4j::Select>(), draw);
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = draw_either}; }

}  // namespace optruth::fuzz::nd4j_where_op
