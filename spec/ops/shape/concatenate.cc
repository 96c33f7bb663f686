#include "spec/ops/constraints.h"

namespace optruth::concatenate_op {
namespace {

Fields fields(Concatenate& op) { return {{"dimension", &op.dimension, Meaning::axis, kRequired}}; }

Shapes resolve(Concatenate& op, InputShapes inputs) {
  require(!inputs.empty(), "concatenate.has-operands", "takes at least one operand, but has none");
  const Shape& first = inputs[0];
  require_axis("concatenate.dimension-in-range", "dimension", op.dimension, first);
  require_same_type("concatenate.same-type", "the operands", inputs);
  Dims dims = first.dims();
  for (std::size_t i = 1; i < inputs.size(); ++i) {
    require(inputs[i].rank() == first.rank(), "concatenate.same-rank",
            "operand {} is {}, but operand 0 is {}: their ranks differ", i, inputs[i], first);
    for (std::int64_t axis = 0; axis < first.rank(); ++axis) {
      require(axis == op.dimension || inputs[i].dim(axis) == first.dim(axis),
              "concatenate.other-extents-match",
              "operand {} is {}, but operand 0 is {}: they may differ on axis {} alone", i,
              inputs[i], first, op.dimension);
    }
    dims[op.dimension] += inputs[i].dim(op.dimension);
    check_magnitude("the result's extent", dims[op.dimension]);
  }
  return {Shape(first.dtype(), dims)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "concatenate",
           .hlo_name = "concatenate",
           .family = Family::shape,
           .page = "concatenate",
           .op_class = OpClass::move,
           .operands = {{"operands", Role::data, kRepeats}},
           .prototype = Concatenate{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::concatenate_op
