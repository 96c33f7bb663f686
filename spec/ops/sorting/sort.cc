#include "spec/ops/constraints.h"

namespace optruth::sort_op {
namespace {

Fields fields(Sort& op) {
  return {{"comparator", &op.comparator, Meaning::comparison},
          {"dimension", &op.dimension, Meaning::axis},
          {"is_stable", &op.is_stable}};
}

Shapes resolve(Sort& op, InputShapes inputs) {
  require(!inputs.empty(), "sort.has-operands", "takes at least one operand, but has none");
  require_same_dims("sort.same-shapes", "the operands", inputs);
  op.dimension = wrap_axis("sort.dimension-in-range", op.dimension, inputs[0].rank());
  return {inputs.begin(), inputs.end()};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "sort",
           .hlo_name = "sort",
           .family = Family::sorting,
           .page = "sort",
           .op_class = OpClass::selection,
           .operands = {{"operands", Role::data, kRepeats}},
           .prototype = Sort{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::sort_op
