#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Reduce& op) {
  return {{"combiner", &op.combiner}, {"dimensions", &op.dimensions}};
}

template <>
Shapes resolve(Reduce& op, InputShapes inputs) {
  const InputShapes operands = require_reduction("reduce", inputs, op.combiner);
  require_distinct_axes("reduce.dimensions", {"dimensions", op.dimensions}, operands[0]);
  return with_dims(operands,
                   take(operands[0].dims(), other_axes(operands[0].rank(), op.dimensions)));
}

}  // namespace optruth
