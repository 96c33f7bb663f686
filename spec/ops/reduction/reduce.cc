#include "spec/ops/constraints.h"

namespace optruth::reduce_op {
namespace {

Fields fields(Reduce& op) {
  return {{"combiner", &op.combiner, Meaning::combiner},
          {"dimensions", &op.dimensions, Meaning::axes}};
}

Shapes resolve(Reduce& op, InputShapes inputs) {
  const InputShapes operands = require_reduction("reduce", inputs, op.combiner);
  require_distinct_axes("reduce.dimensions", {"dimensions", op.dimensions}, operands[0]);
  return with_dims(operands,
                   take(operands[0].dims(), other_axes(operands[0].rank(), op.dimensions)));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "reduce",
           .hlo_name = "reduce",
           .family = Family::reduction,
           .page = "reduce",
           .op_class = OpClass::fold,
           .operands = {{"operands", Role::terms, kRepeats}, {"inits", Role::init, kRepeats}},
           .prototype = Reduce{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::reduce_op
