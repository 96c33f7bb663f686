#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Transpose& op) {
  return {{"permutation", &op.permutation}};
}

template <>
Shapes resolve(Transpose& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Axes permutation{"permutation", op.permutation};
  require_one_per_axis("transpose.permutation", permutation, inputs[0]);
  require_distinct_axes("transpose.permutation", permutation, inputs[0]);
  return {Shape(inputs[0].dtype(), take(inputs[0].dims(), op.permutation))};
}

}  // namespace optruth
