#include "spec/ops/constraints.h"

namespace optruth::bitcast_convert_op {
namespace {

Fields fields(BitcastConvert& op) {
  return {{"dtype", &op.dtype, Meaning::result_type, kRequired}};
}

Shapes resolve(BitcastConvert& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const ElementType& from = info(inputs[0].dtype());
  const ElementType& to = info(op.dtype);
  require(from.is(kComplex) == to.is(kComplex), "bitcast_convert.complex",
          "{} and {} must both be complex, or neither", from.name, to.name);
  require(from.bits % to.bits == 0 || to.bits % from.bits == 0, "bitcast_convert.widths-divide",
          "neither of {} and {} has a multiple of the other's bits", from.name, to.name);
  Dims dims = inputs[0].dims();
  if (from.bits > to.bits) dims.push_back(from.bits / to.bits);
  if (from.bits < to.bits) {
    require(!dims.empty() && dims.back() == to.bits / from.bits, "bitcast_convert.last-axis",
            "to make {}, the last extent of {} must be {}", to.name, inputs[0],
            to.bits / from.bits);
    dims.pop_back();
  }
  return {Shape(op.dtype, dims)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "bitcast_convert",
           .hlo_name = "bitcast-convert",
           .family = Family::pointwise,
           .page = "bitcast_convert",
           .op_class = OpClass::inspection,
           .operands = {{"operand"}},
           .prototype = BitcastConvert{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::bitcast_convert_op
