#include "fuzz/generate/fuzzing.h"
#include "spec/ops/window.h"

namespace optruth::fuzz::pad_op {
namespace {

Sample draw_op(Pad op, const Draw& draw) {
  const Tensor operand = draw.operand();
  int padded = 0;
  for (const std::int64_t extent : operand.dims()) {
    const bool pads = padded < 3 && !Draw::one_in(4);
    padded += pads ? 1 : 0;
    const auto amount = [&] { return pads ? Draw::among({0, 1, 2, -1, -2, 4, -5}) : 0; };
    const std::int64_t interior = pads && Draw::one_in(4) ? Draw::between(1, 2) : 0;
    const std::int64_t low = amount();
    op.interior_padding.push_back(interior);
    op.edge_padding_low.push_back(low);
    op.edge_padding_high.push_back(
        std::max<std::int64_t>(amount(), -low - dilated(extent, interior + 1)));
  }
  return {op, {operand, draw.tensor({operand.dtype(), {}})}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 2,
          .rules = {{"pad.result-shape"},
                    {"pad.elements"},
                    {"pad.fill", Trait::padding},
                    {"pad.negative-crops", Trait::negative_padding}},
          .merges_with = {"pad", "slice", "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::pad_op
