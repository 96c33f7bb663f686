#include "spec/ops/constraints.h"

namespace optruth::broadcast_in_dim_op {
namespace {

Fields fields(BroadcastInDim& op) {
  return {{"shape", &op.shape, Meaning::result_extents},
          {"broadcast_dimensions", &op.broadcast_dimensions, Meaning::result_axes}};
}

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

}  // namespace

OpDefinitions definitions() {
  return {{.name = "broadcast_in_dim",
           .hlo_name = "broadcast",
           .family = Family::shape,
           .page = "broadcast_in_dim",
           .op_class = OpClass::move,
           .operands = {{"operand"}},
           .prototype = BroadcastInDim{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::broadcast_in_dim_op
