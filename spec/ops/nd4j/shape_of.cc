#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_shape_of_op {
namespace {

Shapes resolve(nd4j::ShapeOf& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 1);
  return {Shape(DType::s64, {inputs[0].rank()})};
}

void lower(const nd4j::ShapeOf& /*op*/, Lowering& program) {
  const Shape& x = program.inputs()[0];
  program.return_values({program.integers({x.rank()}, x.dims())});
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.shape_of",
           .family = Family::nd4j,
           .page = "shape_of",
           .op_class = OpClass::inspection,
           .availability = Availability::by_name,
           .operands = {{"x", Role::shape_only}},
           .gives_indices = true,
           .prototype = nd4j::ShapeOf{},
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_shape_of_op
