#include "fastpath/common/moves.h"

namespace optruth::fast {

Placement Placement::block(const Shape& shape, const Dims& sizes,
                           std::size_t first_start_input) const {
  Placement placement = *this;
  placement.first_start = first_start_input;
  for (std::int64_t axis = 0; axis < shape.rank(); ++axis)
    placement.last_starts.push_back(shape.dim(axis) - sizes[axis]);
  return placement;
}

Loops loops_of(const Move& move) {
  Loops loops;
  loops.reserve(move.extents.size());
  for (std::size_t axis = 0; axis < move.extents.size(); ++axis) {
    loops.push_back({move.extents[axis], {move.to.strides[axis], move.from.strides[axis]}});
  }
  return loops;
}

}  // namespace optruth::fast
