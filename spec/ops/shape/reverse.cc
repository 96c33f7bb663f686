#include "spec/ops/constraints.h"

namespace optruth::reverse_op {
namespace {

Fields fields(Reverse& op) { return {{"dimensions", &op.dimensions, Meaning::axes}}; }

Shapes resolve(Reverse& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  require_distinct_axes("reverse.dimensions", {"dimensions", op.dimensions}, inputs[0]);
  return {inputs[0]};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "reverse",
           .hlo_name = "reverse",
           .family = Family::shape,
           .page = "reverse",
           .op_class = OpClass::move,
           .operands = {{"operand"}},
           .prototype = Reverse{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::reverse_op
