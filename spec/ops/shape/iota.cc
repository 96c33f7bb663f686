#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Iota& op) {
  return {{"dtype", &op.dtype, kRequired},
          {"shape", &op.shape},
          {"iota_dimension", &op.iota_dimension, kRequired}};
}

template <>
Shapes resolve(Iota& op, InputShapes inputs) {
  require_input_count(inputs, 0);
  const Shape result(op.dtype, op.shape);
  require(op.dtype != DType::pred, "iota.element-type", "is not defined on pred");
  require_axis("iota.dimension-in-range", "iota_dimension", op.iota_dimension, result);
  return {result};
}

}  // namespace optruth
