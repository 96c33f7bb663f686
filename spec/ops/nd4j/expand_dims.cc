#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_expand_dims_op {
namespace {

Fields fields(nd4j::ExpandDims& op) { return {{"axis", &op.axis, Meaning::axis, kRequired}}; }

Shapes resolve(nd4j::ExpandDims& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  Dims dims = inputs[0].dims();
  dims.insert(
      dims.begin() + wrap_axis("nd4j.expand_dims.axis-in-range", op.axis, inputs[0].rank() + 1), 1);
  return {Shape(inputs[0].dtype(), dims)};
}

void lower(const nd4j::ExpandDims& /*op*/, Lowering& program) {
  program.return_values(program.all_inputs());
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.expand_dims",
           .family = Family::nd4j,
           .page = "expand_dims",
           .op_class = OpClass::move,
           .availability = Availability::by_name,
           .operands = {{"x"}},
           .prototype = nd4j::ExpandDims{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_expand_dims_op
