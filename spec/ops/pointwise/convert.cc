#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Convert& op) {
  return {{"dtype", &op.dtype, kRequired}};
}

template <>
Shapes resolve(Convert& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  return {Shape(op.dtype, inputs[0].dims())};
}

}  // namespace optruth
