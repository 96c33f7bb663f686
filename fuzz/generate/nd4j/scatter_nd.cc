#include "fuzz/generate/generators.h"
#include "fuzz/generate/indices.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz {
namespace {

// Returns the indices and the updates.
template <class ScatterNd>
Tensors draw_updates(ScatterNd& op, const Draw& draw, const Shape& x) {
  const std::int64_t length =
      Draw::one_in(10) ? 0 : Draw::between(std::min<std::int64_t>(x.rank(), 1), x.rank());
  const Dims indexed(x.dims().begin(), x.dims().begin() + length);
  const Dims slice(x.dims().begin() + length, x.dims().end());
  const Dims positions = draw_positions(draw, slice);
  Dims last_starts = indexed;
  for (std::int64_t& last : last_starts) --last;
  const Tensor indices = draw.indices({draw.index_dtype(), joined(positions, {length})},
                                      std::ssize(positions), last_starts);
  op.check_indices = Draw::one_in(3) && lie_inside(indices, indexed);
  op.lock = Draw::one_in(4);
  return {indices, draw.tensor({x.dtype(), joined(positions, slice)})};
}

}  // namespace

Sample draw_sample(nd4j::ScatterNdInto op, const Draw& draw) {
  const Tensor x = draw.tensor({draw.dtype_for(op.kind), draw.operand_extents()});
  const Tensors rest = draw_updates(op, draw, x.shape());
  return {op, {x, rest[0], rest[1]}};
}

Sample draw_sample(nd4j::ScatterNd op, const Draw& draw) {
  const Shape result(draw.dtype(), draw.operand_extents());
  Tensors inputs = draw_updates(op, draw, result);
  inputs.push_back(draw.extents_input(result.dims()));
  return {std::move(op), inputs};
}

}  // namespace optruth::fuzz
