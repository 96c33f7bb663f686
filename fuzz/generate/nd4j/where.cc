#include "fuzz/generate/generators.h"

namespace optruth::fuzz {
namespace {

Tensors draw_choice(const Draw& draw, DType mask_type) {
  const Tensor x = draw.operand();
  Dims mask = x.dims();
  if (!mask.empty() && Draw::one_in(3))
    mask = Draw::among<Dims>({{mask[0]}, {1, mask[0]}, {mask[0], 1}});
  return {draw.tensor({mask_type, mask}), x, draw.tensor(x.shape())};
}

}  // namespace

Sample draw_sample(nd4j::Where op, const Draw& draw) {
  const DType mask_type = Draw::one_in(2) ? draw.dtype() : DType::pred;
  if (Draw::one_in(2)) return {op, draw_choice(draw, mask_type)};
  return {op, {draw.tensor({mask_type, draw.operand_extents()})}};
}

Sample draw_sample(nd4j::Select op, const Draw& draw) {
  return {op, draw_choice(draw, DType::pred)};
}

}  // namespace optruth::fuzz
