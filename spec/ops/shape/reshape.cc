#include "spec/ops/constraints.h"

namespace optruth::reshape_op {
namespace {

Fields fields(Reshape& op) { return {{"shape", &op.shape, Meaning::result_extents}}; }

Shapes resolve(Reshape& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape result(inputs[0].dtype(), op.shape);
  require(result.elements() == inputs[0].elements(), "reshape.same-size",
          "the operand {} has {} elements, but the result {} has {}", inputs[0],
          inputs[0].elements(), result, result.elements());
  return {result};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "reshape",
           .hlo_name = "reshape",
           .family = Family::shape,
           .page = "reshape",
           .op_class = OpClass::move,
           .operands = {{"operand"}},
           .prototype = Reshape{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::reshape_op
