#include "spec/ops/constraints.h"
#include "spec/ops/window.h"

namespace optruth {

template <>
Fields fields(ReduceWindow& op) {
  return {{"combiner", &op.combiner},
          {"window_dimensions", &op.window_dimensions},
          {"window_strides", &op.window_strides},
          {"base_dilations", &op.base_dilations},
          {"window_dilations", &op.window_dilations},
          {"padding", &op.padding}};
}

template <>
Shapes resolve(ReduceWindow& op, InputShapes inputs) {
  const InputShapes operands = require_reduction("reduce_window", inputs, op.combiner);
  const WindowAttributes window{op.window_dimensions, op.window_strides, op.padding,
                                &op.base_dilations, &op.window_dilations};
  return with_dims(operands, resolve_window("reduce_window", window, operands[0]));
}

}  // namespace optruth
