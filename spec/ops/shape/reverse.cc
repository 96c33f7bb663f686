#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Reverse& op) {
  return {{"dimensions", &op.dimensions}};
}

template <>
Shapes resolve(Reverse& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  require_distinct_axes("reverse.dimensions", {"dimensions", op.dimensions}, inputs[0]);
  return {inputs[0]};
}

}  // namespace optruth
