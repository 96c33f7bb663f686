// The part of the operand that survives cropping is one strided copy. Without interior padding the
// rest is a slab at each end of each axis, so nothing is written twice.
#include <algorithm>

#include "fastpath/common/moves.h"

namespace optruth::fast {
namespace {

Move surviving_part(const Pad& op, const Problem& problem, Dims& first_positions) {
  const Shape& operand = problem.inputs[0];
  const Shape& result = problem.outputs[0];
  Move move{{}, Placement::dense(result), Placement::of(problem, 0)};
  for (std::int64_t axis = 0; axis < result.rank(); ++axis) {
    const std::int64_t low = op.edge_padding_low[axis];
    const std::int64_t step = op.interior_padding[axis] + 1;
    const auto count_before = [&](std::int64_t position) {
      return std::min(position <= low ? 0 : (position - low - 1) / step + 1, operand.dim(axis));
    };
    const std::int64_t first = count_before(0);
    const std::int64_t count = count_before(result.dim(axis)) - first;
    if (count == 0) return {{0}, {}, {}};
    first_positions.push_back(low + first * step);
    move.extents.push_back(count);
    move.from.offset += first * move.from.strides[axis];
    move.to.offset += first_positions.back() * move.to.strides[axis];
    if (count > 1) move.to.strides[axis] *= step;
  }
  return move;
}

}  // namespace

Moves moves_of(const Pad& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  Dims first;
  const Move kept = surviving_part(op, problem, first);
  Move rest{result.dims(), Placement::dense(result), {Dims(result.rank())}, 1};
  if (kept.to.strides != rest.to.strides) return {"pad/fill", {rest, kept}};

  std::vector<Move> moves = {kept};
  for (std::int64_t axis = 0; axis < result.rank(); ++axis) {
    moves.emplace_back(rest).extents[axis] = first[axis];
    const std::int64_t end = first[axis] + kept.extents[axis];
    Move& high = moves.emplace_back(rest);
    high.extents[axis] -= end;
    high.to.offset += end * rest.to.strides[axis];
    rest.extents[axis] = kept.extents[axis];
    rest.to.offset += first[axis] * rest.to.strides[axis];
  }
  return {"pad/edges", std::move(moves)};
}

}  // namespace optruth::fast
