#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Fields fields(nd4j::Stack& op) {
  return {{"axis", &op.axis}};
}

template <>
Shapes resolve(nd4j::Stack& op, InputShapes inputs) {
  require(!inputs.empty(), "nd4j.stack.has-inputs", "takes at least one input, but has none");
  require_same_type("nd4j.stack.same-shapes", "the inputs", inputs);
  require_same_dims("nd4j.stack.same-shapes", "the inputs", inputs);
  op.axis = wrap_axis("nd4j.stack.axis-in-range", op.axis, inputs[0].rank() + 1);
  Dims dims = inputs[0].dims();
  dims.insert(dims.begin() + op.axis, std::ssize(inputs));
  return {Shape(inputs[0].dtype(), dims)};
}

CoreForm core_form(const nd4j::Stack& op, InputShapes inputs, const Shape& result) {
  Dims layer = result.dims();
  layer[op.axis] = 1;
  CoreForm form{Concatenate{op.axis}, {}};
  for (std::size_t i = 0; i < inputs.size(); ++i)
    form.arguments.push_back(Argument::reading(inputs, i, layer));
  return form;
}

}  // namespace optruth
