#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_zeros_as_op {
namespace {

Shapes resolve(nd4j::ZerosAs& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 1);
  return {inputs[0]};
}

void lower(const nd4j::ZerosAs& /*op*/, Lowering& program) {
  program.return_values({program.zeros(program.inputs()[0])});
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.zeros_as",
           .family = Family::nd4j,
           .page = "zeros_as",
           .op_class = OpClass::inspection,
           .availability = Availability::by_name,
           .operands = {{"x", Role::shape_only}},
           .prototype = nd4j::ZerosAs{},
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_zeros_as_op
