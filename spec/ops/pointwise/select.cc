#include "spec/ops/constraints.h"

namespace optruth::select_op {
namespace {

Shapes resolve(Select& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 3);
  const Shape& pred = inputs[0];
  require(pred.dtype() == DType::pred, "select.pred-type", "the mask must be pred, but is {}",
          pred);
  require_same_type("select.same-branches", "on_true and on_false", inputs.last(2));
  require_same_dims("select.same-branches", "on_true and on_false", inputs.last(2));
  require(pred.rank() == 0 || pred.dims() == inputs[1].dims(), "select.pred-shape",
          "the mask {} must have rank 0 or the shape of {}", pred, inputs[1]);
  return {inputs[1]};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "select",
           .hlo_name = "select",
           .family = Family::pointwise,
           .page = "select",
           .op_class = OpClass::move,
           .operands = {{"pred", Role::mask}, {"on_true"}, {"on_false"}},
           .prototype = Select{},
           .resolve = typed<resolve>}};
}

}  // namespace optruth::select_op
