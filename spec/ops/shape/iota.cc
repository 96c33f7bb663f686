#include "spec/ops/constraints.h"

namespace optruth::iota_op {
namespace {

Fields fields(Iota& op) {
  return {{"dtype", &op.dtype, Meaning::result_type, kRequired},
          {"shape", &op.shape, Meaning::result_extents},
          {"iota_dimension", &op.iota_dimension, Meaning::axis, kRequired}};
}

Shapes resolve(Iota& op, InputShapes inputs) {
  require_input_count(inputs, 0);
  const Shape result(op.dtype, op.shape);
  require(op.dtype != DType::pred, "iota.element-type", "is not defined on pred");
  require_axis("iota.dimension-in-range", "iota_dimension", op.iota_dimension, result);
  return {result};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "iota",
           .hlo_name = "iota",
           .family = Family::shape,
           .page = "iota",
           .op_class = OpClass::pointwise,
           .prototype = Iota{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::iota_op
