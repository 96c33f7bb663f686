#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const BroadcastInDim& op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  const Shape& result = problem.outputs[0];
  const Dims strides = problem.strides_of(0);
  Placement from{Dims(result.rank())};
  for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
    if (operand.dim(axis) != 1) from.strides[op.broadcast_dimensions[axis]] = strides[axis];
  }
  return {"broadcast_in_dim", {{result.dims(), Placement::dense(result), from}}};
}

}  // namespace optruth::fast
