#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::top_k_op {
namespace {

Sample draw_op(TopK op, const Draw& draw) {
  const Tensor operand =
      draw.tensor({draw.dtype(kBits | kFloat),
                   draw.operand_extents(1, draw.most_elements() > 10'000 ? 30 : 1)});
  const std::int64_t length = operand.dims().back();
  op.k = Draw::among({std::min<std::int64_t>(length, 1), length, Draw::between(0, length),
                      Draw::between(0, std::min<std::int64_t>(length, 8))});
  // StableHLO cannot say the smallest, and a chain, which is small, must have text.
  op.largest = draw.most_elements() <= 40 || !Draw::one_in(8);
  return {op, {operand}};
}

void fit(AnyOp& any, StepShapes& shapes) {
  std::int64_t& k = any.as<TopK>().k;
  if (shapes.inputs.size() == 1 && !shapes.inputs[0].empty())
    k = std::min(k, shapes.inputs[0].back());
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.5,
          .fit = fit,
          .rules = {{"top_k.order"}, {"top_k.total-order", Trait::nan}}};
}

}  // namespace optruth::fuzz::top_k_op
