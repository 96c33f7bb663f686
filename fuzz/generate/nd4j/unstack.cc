#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_unstack_op {
namespace {

Sample draw_op(nd4j::Unstack op, const Draw& draw) {
  constexpr std::int64_t kMostResults = 300;
  Dims dims = draw.operand_extents(1);
  op.axis = Draw::axis(std::ssize(dims));
  std::int64_t& results = dims[(op.axis + std::ssize(dims)) % std::ssize(dims)];
  results = std::min(results, kMostResults);
  return {op, {draw.tensor({draw.dtype(), dims})}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"nd4j.unstack.layers"}, {"nd4j.unstack.negative-axis", Trait::negative_axis}}};
}

}  // namespace optruth::fuzz::nd4j_unstack_op
