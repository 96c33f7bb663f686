#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Shapes resolve(nd4j::ShapeOf& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 1);
  return {Shape(DType::s64, {inputs[0].rank()})};
}

CoreForm core_form(const nd4j::ShapeOf& /*op*/, InputShapes inputs, const Shape& result) {
  return {Reshape{result.dims()},
          {{.source = Argument::Source::integers, .shape = result, .values = inputs[0].dims()}}};
}

}  // namespace optruth
