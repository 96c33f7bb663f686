#include "spec/ops/constraints.h"

namespace optruth::transpose_op {
namespace {

Fields fields(Transpose& op) { return {{"permutation", &op.permutation, Meaning::axes}}; }

Shapes resolve(Transpose& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Axes permutation{"permutation", op.permutation};
  require_one_per_axis("transpose.permutation", permutation, inputs[0]);
  require_distinct_axes("transpose.permutation", permutation, inputs[0]);
  return {Shape(inputs[0].dtype(), take(inputs[0].dims(), op.permutation))};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "transpose",
           .hlo_name = "transpose",
           .family = Family::shape,
           .page = "transpose",
           .op_class = OpClass::move,
           .operands = {{"operand"}},
           .prototype = Transpose{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::transpose_op
