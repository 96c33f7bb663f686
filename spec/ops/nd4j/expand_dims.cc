#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Fields fields(nd4j::ExpandDims& op) {
  return {{"axis", &op.axis, kRequired}};
}

template <>
Shapes resolve(nd4j::ExpandDims& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  Dims dims = inputs[0].dims();
  dims.insert(
      dims.begin() + wrap_axis("nd4j.expand_dims.axis-in-range", op.axis, inputs[0].rank() + 1), 1);
  return {Shape(inputs[0].dtype(), dims)};
}

CoreForm core_form(const nd4j::ExpandDims& /*op*/, InputShapes inputs, const Shape& result) {
  return {Reshape{result.dims()}, {{Argument::Source::input, inputs[0]}}};
}

}  // namespace optruth
