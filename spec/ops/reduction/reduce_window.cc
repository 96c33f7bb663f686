#include "spec/ops/constraints.h"
#include "spec/ops/window.h"

namespace optruth::reduce_window_op {
namespace {

Fields fields(ReduceWindow& op) {
  return {{"combiner", &op.combiner, Meaning::combiner},
          {"window_dimensions", &op.window_dimensions, Meaning::window_sizes},
          {"window_strides", &op.window_strides, Meaning::strides},
          {"base_dilations", &op.base_dilations, Meaning::base_dilations},
          {"window_dilations", &op.window_dilations, Meaning::window_dilations},
          {"padding", &op.padding, Meaning::window_padding}};
}

Shapes resolve(ReduceWindow& op, InputShapes inputs) {
  const InputShapes operands = require_reduction("reduce_window", inputs, op.combiner);
  const WindowAttributes window{op.window_dimensions, op.window_strides, op.padding,
                                &op.base_dilations, &op.window_dilations};
  return with_dims(operands, resolve_window("reduce_window", window, operands[0]));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "reduce_window",
           .hlo_name = "reduce-window",
           .family = Family::reduction,
           .page = "reduce_window",
           .op_class = OpClass::fold,
           .operands = {{"operands", Role::terms, kRepeats}, {"inits", Role::init, kRepeats}},
           .prototype = ReduceWindow{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::reduce_window_op
