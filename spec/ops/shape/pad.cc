#include "spec/ops/constraints.h"
#include "spec/ops/window.h"

namespace optruth::pad_op {
namespace {

Fields fields(Pad& op) {
  return {{"edge_padding_low", &op.edge_padding_low, Meaning::edge_padding},
          {"edge_padding_high", &op.edge_padding_high, Meaning::edge_padding},
          {"interior_padding", &op.interior_padding, Meaning::interior_padding}};
}

Shapes resolve(Pad& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape& operand = inputs[0];
  require(inputs[1] == Shape(operand.dtype(), {}), "pad.padding-value",
          "the padding value must be {}[], but is {}", operand.dtype(), inputs[1]);
  for (const Field& field : fields(op)) {
    Dims& amounts = *std::get<Dims*>(field.member);
    if (amounts.empty()) amounts.resize(operand.rank());
    require_one_per_axis("pad.one-per-axis", {field.name, amounts}, operand);
    for (const std::int64_t amount : amounts) check_magnitude(field.name, amount);
  }
  Dims dims;
  for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
    require(op.interior_padding[axis] >= 0, "pad.interior-not-negative",
            "interior_padding {} has a negative entry", op.interior_padding);
    dims.push_back(op.edge_padding_low[axis] +
                   dilated(operand.dim(axis), op.interior_padding[axis] + 1) +
                   op.edge_padding_high[axis]);
    require(dims.back() >= 0, "pad.result-not-negative", "axis {} of {} would have the extent {}",
            axis, operand, dims.back());
  }
  return {Shape(operand.dtype(), dims)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "pad",
           .hlo_name = "pad",
           .family = Family::shape,
           .page = "pad",
           .op_class = OpClass::move,
           .operands = {{"operand"}, {"padding_value", Role::fill}},
           .prototype = Pad{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::pad_op
