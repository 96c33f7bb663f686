#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Sort& op) {
  return {
      {"comparator", &op.comparator}, {"dimension", &op.dimension}, {"is_stable", &op.is_stable}};
}

template <>
Shapes resolve(Sort& op, InputShapes inputs) {
  require(!inputs.empty(), "sort.has-operands", "takes at least one operand, but has none");
  require_same_dims("sort.same-shapes", "the operands", inputs);
  op.dimension = wrap_axis("sort.dimension-in-range", op.dimension, inputs[0].rank());
  return {inputs.begin(), inputs.end()};
}

}  // namespace optruth
