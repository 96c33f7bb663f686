#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz::nd4j_scatter_op {
namespace {

Sample draw_op(nd4j::Scatter op, const Draw& draw) {
  const Tensor x = draw.tensor({draw.dtype_for(op.kind), draw.operand_extents(1)});
  const Dims row(x.dims().begin() + 1, x.dims().end());
  const Dims positions = draw_positions(draw, row);
  Tensor indices =
      draw.indices({draw.index_dtype(), positions}, std::ssize(positions), {x.dims()[0] - 1});
  op.check_indices = Draw::one_in(3) && lie_inside(indices, {x.dims()[0]});
  op.lock = Draw::one_in(4);
  if (positions.size() == 1 && Draw::one_in(4)) {
    indices = indices.reshaped(Draw::among<Dims>({{1, positions[0]}, {positions[0], 1}}));
  }
  return {op, {x, indices, draw.tensor({x.dtype(), joined(positions, row)})}};
}

std::int64_t addressed_axis(const Dims& /*index*/) { return 0; }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.6,
          .addressed_axis = addressed_axis,
          .rules = {{"nd4j.scatter.rows"},
                    {"nd4j.scatter.combine"},
                    {"nd4j.scatter.index-value", Trait::extent_past_index_type},
                    {"nd4j.scatter.index-value", Trait::index_past_32_bits},
                    {"nd4j.scatter.out-of-range", Trait::index_out_of_range},
                    {"nd4j.scatter.order", Trait::collisions},
                    {"nd4j.scatter.nan-propagates", Trait::nan}}};
}

}  // namespace optruth::fuzz::nd4j_scatter_op
