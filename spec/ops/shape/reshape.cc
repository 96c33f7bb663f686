#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Reshape& op) {
  return {{"shape", &op.shape}};
}

template <>
Shapes resolve(Reshape& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape result(inputs[0].dtype(), op.shape);
  require(result.elements() == inputs[0].elements(), "reshape.same-size",
          "the operand {} has {} elements, but the result {} has {}", inputs[0],
          inputs[0].elements(), result, result.elements());
  return {result};
}

}  // namespace optruth
