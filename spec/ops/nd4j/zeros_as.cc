#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Shapes resolve(nd4j::ZerosAs& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 1);
  return {inputs[0]};
}

CoreForm core_form(const nd4j::ZerosAs& /*op*/, InputShapes /*inputs*/, const Shape& result) {
  return {Reshape{result.dims()}, {{Argument::Source::zeros, result}}};
}

}  // namespace optruth
