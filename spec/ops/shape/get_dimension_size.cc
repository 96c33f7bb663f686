#include "spec/ops/constraints.h"

namespace optruth::get_dimension_size_op {
namespace {

Fields fields(GetDimensionSize& op) {
  return {{"dimension", &op.dimension, Meaning::axis, kRequired}};
}

Shapes resolve(GetDimensionSize& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  require_axis("get_dimension_size.dimension-in-range", "dimension", op.dimension, inputs[0]);
  require(inputs[0].dim(op.dimension) <= INT32_MAX, "get_dimension_size.fits-s32",
          "the extent {} does not fit in s32", inputs[0].dim(op.dimension));
  return {Shape(DType::s32, {})};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "get_dimension_size",
           .hlo_name = "get-dimension-size",
           .family = Family::shape,
           .page = "get_dimension_size",
           .op_class = OpClass::inspection,
           .operands = {{"operand", Role::shape_only}},
           .prototype = GetDimensionSize{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::get_dimension_size_op
