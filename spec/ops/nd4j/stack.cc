#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_stack_op {
namespace {

Fields fields(nd4j::Stack& op) { return {{"axis", &op.axis, Meaning::axis}}; }

Shapes resolve(nd4j::Stack& op, InputShapes inputs) {
  require(!inputs.empty(), "nd4j.stack.has-inputs", "takes at least one input, but has none");
  require_same_type("nd4j.stack.same-shapes", "the inputs", inputs);
  require_same_dims("nd4j.stack.same-shapes", "the inputs", inputs);
  op.axis = wrap_axis("nd4j.stack.axis-in-range", op.axis, inputs[0].rank() + 1);
  Dims dims = inputs[0].dims();
  dims.insert(dims.begin() + op.axis, std::ssize(inputs));
  return {Shape(inputs[0].dtype(), dims)};
}

void lower(const nd4j::Stack& op, Lowering& program) {
  Dims layer = program.result_shapes()[0].dims();
  layer[op.axis] = 1;
  Lowering::Values layers = program.all_inputs();
  for (Lowering::Value& x : layers) x = program.view(x, layer);
  program.return_values(program.apply(Concatenate{op.axis}, std::move(layers)));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.stack",
           .family = Family::nd4j,
           .page = "stack",
           .op_class = OpClass::move,
           .availability = Availability::by_name,
           .operands = {{"xs", Role::data, kRepeats}},
           .prototype = nd4j::Stack{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_stack_op
