#include "spec/ops/constraints.h"

namespace optruth::convert_op {
namespace {

Fields fields(Convert& op) { return {{"dtype", &op.dtype, Meaning::result_type, kRequired}}; }

Shapes resolve(Convert& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  return {Shape(op.dtype, inputs[0].dims())};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "convert",
           .hlo_name = "convert",
           .family = Family::pointwise,
           .page = "convert",
           .op_class = OpClass::pointwise,
           .operands = {{"operand"}},
           .prototype = Convert{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::convert_op
