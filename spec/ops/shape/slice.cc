#include "spec/ops/constraints.h"

namespace optruth::slice_op {
namespace {

Fields fields(Slice& op) {
  return {{"start_indices", &op.start_indices, Meaning::positions},
          {"limit_indices", &op.limit_indices, Meaning::positions},
          {"strides", &op.strides, Meaning::strides}};
}

Shapes resolve(Slice& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& operand = inputs[0];
  if (op.strides.empty()) op.strides.assign(operand.rank(), 1);
  require_one_per_axis("slice.one-per-axis", {"start_indices", op.start_indices}, operand);
  require_one_per_axis("slice.one-per-axis", {"limit_indices", op.limit_indices}, operand);
  require_one_per_axis("slice.one-per-axis", {"strides", op.strides}, operand);
  Dims dims;
  for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
    const std::int64_t start = op.start_indices[axis];
    const std::int64_t limit = op.limit_indices[axis];
    require(0 <= start && start <= limit && limit <= operand.dim(axis), "slice.bounds",
            "{}:{} is not a range within axis {} of {}", start, limit, axis, operand);
    require(op.strides[axis] > 0, "slice.strides-positive", "strides {} must all be positive",
            op.strides);
    dims.push_back(start == limit ? 0 : (limit - start - 1) / op.strides[axis] + 1);
  }
  return {Shape(operand.dtype(), dims)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "slice",
           .hlo_name = "slice",
           .family = Family::shape,
           .page = "slice",
           .op_class = OpClass::move,
           .operands = {{"operand", Role::table}},
           .prototype = Slice{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::slice_op
