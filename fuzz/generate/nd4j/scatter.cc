#include "fuzz/generate/generators.h"
#include "fuzz/generate/indices.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::Scatter op, const Draw& draw) {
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

}  // namespace optruth::fuzz
