#include "fuzz/generate/fuzzing.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz::nd4j_tear_op {
namespace {

Sample draw_op(nd4j::Tear op, const Draw& draw) {
  Dims dims = draw.operand_extents();
  const std::int64_t rank = std::ssize(dims);
  op.axes = Draw::shuffled(Draw::axes(rank, Draw::between(0, rank)));
  std::int64_t most_results = 300;
  for (const std::int64_t axis : other_axes(rank, op.axes)) {
    dims[axis] = std::min(dims[axis], most_results);
    most_results /= std::max<std::int64_t>(dims[axis], 1);
  }
  return {op, {draw.tensor({draw.dtype(), dims})}};
}

}  // namespace

OpFuzzing fuzzing() { return {.draw = drawn_by<draw_op>, .rules = {{"nd4j.tear.slices"}}}; }

}  // namespace optruth::fuzz::nd4j_tear_op
