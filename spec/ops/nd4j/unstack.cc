#include "spec/ops/nd4j/unstack.h"

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_unstack_op {
namespace {

Fields fields(nd4j::Unstack& op) { return {{"axis", &op.axis, Meaning::axis}}; }

Shapes resolve(nd4j::Unstack& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  op.axis = wrap_axis("nd4j.unstack.axis-in-range", op.axis, inputs[0].rank());
  AnyOp tear = as_tear(op, inputs[0]);
  return tear.definition().resolve(tear, inputs);
}

void lower(const nd4j::Unstack& op, Lowering& program) {
  program.return_values(program.apply(as_tear(op, program.inputs()[0]), {0}));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.unstack",
           .family = Family::nd4j,
           .page = "unstack",
           .op_class = OpClass::move,
           .availability = Availability::by_name,
           .operands = {{"x"}},
           .gives_list = true,
           .prototype = nd4j::Unstack{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_unstack_op
