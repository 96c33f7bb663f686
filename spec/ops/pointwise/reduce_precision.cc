#include "spec/ops/pointwise/reduce_precision.h"

#include "spec/ops/constraints.h"

namespace optruth::reduce_precision_op {
namespace {

Fields fields(ReducePrecision& op) {
  return {{"exponent_bits", &op.exponent_bits, Meaning::own, kRequired},
          {"mantissa_bits", &op.mantissa_bits, Meaning::own, kRequired}};
}

Shapes resolve(ReducePrecision& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  require(info(inputs[0].dtype()).is(kFloat), "reduce_precision.operand-type",
          "the operand must hold floats, but is {}", inputs[0]);
  require(1 <= op.exponent_bits && op.exponent_bits <= INT32_MAX, "reduce_precision.exponent-bits",
          "exponent_bits is {}, but must be from 1 to 2^31 - 1", op.exponent_bits);
  require(0 <= op.mantissa_bits && op.mantissa_bits <= INT32_MAX, "reduce_precision.mantissa-bits",
          "mantissa_bits is {}, but must be from 0 to 2^31 - 1", op.mantissa_bits);
  return {inputs[0]};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "reduce_precision",
           .hlo_name = "reduce-precision",
           .family = Family::pointwise,
           .page = "reduce_precision",
           .op_class = OpClass::pointwise,
           .operands = {{"operand"}},
           .prototype = ReducePrecision{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::reduce_precision_op
