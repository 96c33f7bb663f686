#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(BroadcastInDim& op) {
  return {{"shape", &op.shape}, {"broadcast_dimensions", &op.broadcast_dimensions}};
}

template <>
Shapes resolve(BroadcastInDim& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& operand = inputs[0];
  const Shape result(operand.dtype(), op.shape);
  const Axes mapping{"broadcast_dimensions", op.broadcast_dimensions};
  require_one_per_axis("broadcast_in_dim.dimensions", mapping, operand);
  require_distinct_axes("broadcast_in_dim.dimensions", mapping, result);
  for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
    const std::int64_t target = op.broadcast_dimensions[axis];
    require(operand.dim(axis) == 1 || operand.dim(axis) == result.dim(target),
            "broadcast_in_dim.extents", "axis {} of {} cannot become axis {} of {}", axis, operand,
            target, result);
  }
  return {result};
}

}  // namespace optruth
