#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz::nd4j_scatter_nd_op {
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

Sample draw_op(nd4j::ScatterNdInto op, const Draw& draw) {
  const Tensor x = draw.tensor({draw.dtype_for(op.kind), draw.operand_extents()});
  const Tensors rest = draw_updates(op, draw, x.shape());
  return {op, {x, rest[0], rest[1]}};
}

Sample draw_op(nd4j::ScatterNd op, const Draw& draw) {
  const Shape result(draw.dtype(), draw.operand_extents());
  Tensors inputs = draw_updates(op, draw, result);
  inputs.push_back(draw.extents_input(result.dims()));
  return {std::move(op), inputs};
}

Sample draw_either(const AnyOp& op, const Draw& draw) {
  return op.is<nd4j::ScatterNdInto>() ? draw_op(op.as<nd4j::ScatterNdInto>(), draw)
                                      : draw_op(op.as<nd4j::ScatterNd>(), draw);
}

std::int64_t addressed_axis(const Dims& index) { return index.back(); }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = draw_either,
          .addressed_axis = addressed_axis,
          .rules = {{"nd4j.scatter_nd.slices"},
                    {"nd4j.scatter_nd.combine"},
                    {"nd4j.scatter_nd.index-value", Trait::extent_past_index_type},
                    {"nd4j.scatter_nd.index-value", Trait::index_past_32_bits},
                    {"nd4j.scatter_nd.out-of-range", Trait::index_out_of_range},
                    {"nd4j.scatter_nd.order", Trait::collisions}}};
}

}  // namespace optruth::fuzz::nd4j_scatter_nd_op
