#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const Slice& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  Placement from = Placement::of(problem, 0);
  for (std::int64_t axis = 0; axis < result.rank(); ++axis) {
    from.offset += op.start_indices[axis] * from.strides[axis];
    // A stride that is never taken may be too large to multiply.
    if (result.dim(axis) > 1) from.strides[axis] *= op.strides[axis];
  }
  return {"slice", {{result.dims(), Placement::dense(result), from}}};
}

}  // namespace optruth::fast
