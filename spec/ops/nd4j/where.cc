#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

namespace {

Shapes resolve_choice(InputShapes inputs) {
  const Shape& mask = inputs[0];
  const Shape& x = inputs[1];
  require(x == inputs[2], "nd4j.where.same-branches", "x and y must be alike, but are {} and {}", x,
          inputs[2]);
  require(mask.dims() == x.dims() || (x.rank() > 0 && mask.elements() == x.dim(0)),
          "nd4j.where.mask-shape",
          "the mask {} must have the shape of {}, or one element for each of its rows", mask, x);
  return {x};
}

}  // namespace

template <>
Fields fields(nd4j::Where& /*op*/) {
  return {};
}

template <>
Shapes resolve(nd4j::Where& op, InputShapes inputs) {
  if (inputs.size() == 3) return resolve_choice(inputs);
  require(inputs.size() == 1, "op.input-count", "takes 1 or 3 inputs, but has {}", inputs.size());
  return {Shape(DType::s64, {op.count, inputs[0].rank()})};
}

template <>
Shapes resolve(nd4j::Select& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 3);
  require(inputs[0].dtype() == DType::pred, "nd4j.select.mask-type",
          "the mask must be pred, but is {}", inputs[0]);
  return resolve_choice(inputs);
}

CoreForm core_form(const nd4j::Select& /*op*/, InputShapes inputs, const Shape& result) {
  Dims mask = inputs[0].dims();
  if (mask != result.dims()) mask = joined({result.dim(0)}, Dims(result.rank() - 1, 1));
  return {.op = Select{},
          .arguments = {Argument::reading(inputs, 0, mask),
                        {Argument::Source::input, result, 1},
                        {Argument::Source::input, result, 2}},
          .broadcasts = true};
}

}  // namespace optruth
