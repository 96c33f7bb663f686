#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Shapes resolve(nd4j::Tear& op, InputShapes inputs);

nd4j::Tear as_tear(const nd4j::Unstack& op, const Shape& x) {
  return {other_axes(x.rank(), {op.axis})};
}

template <>
Fields fields(nd4j::Unstack& op) {
  return {{"axis", &op.axis}};
}

template <>
Shapes resolve(nd4j::Unstack& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  op.axis = wrap_axis("nd4j.unstack.axis-in-range", op.axis, inputs[0].rank());
  nd4j::Tear tear = as_tear(op, inputs[0]);
  return resolve(tear, inputs);
}

}  // namespace optruth
