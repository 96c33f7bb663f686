#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_pairwise_op {
namespace {

Sample draw_op(nd4j::Pairwise op, const Draw& draw) {
  const DType dtype = draw.dtype();
  const Dims dims = draw.operand_extents();
  const auto side = [&] {
    const std::int64_t dropped = Draw::one_in(3) ? Draw::between(0, std::ssize(dims)) : 0;
    return draw.tensor({dtype, Draw::with_ones({dims.begin() + dropped, dims.end()})});
  };
  return {op, {side(), side()}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.3,
          .rules = {{"nd4j.pairwise.broadcasts"}, {"nd4j.pairwise.nan-propagates", Trait::nan}}};
}

}  // namespace optruth::fuzz::nd4j_pairwise_op
