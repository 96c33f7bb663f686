#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const Reverse& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  Placement from = Placement::of(problem, 0);
  for (const std::int64_t axis : op.dimensions) {
    from.offset += (result.dim(axis) - 1) * from.strides[axis];
    from.strides[axis] = -from.strides[axis];
  }
  return {"reverse", {{result.dims(), Placement::dense(result), from}}};
}

}  // namespace optruth::fast
