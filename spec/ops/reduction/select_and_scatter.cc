#include "spec/ops/constraints.h"
#include "spec/ops/window.h"
#include "spec/types/names.h"

namespace optruth::select_and_scatter_op {
namespace {

Fields fields(SelectAndScatter& op) {
  return {{"select", &op.select, Meaning::comparison},
          {"combiner", &op.combiner, Meaning::combiner},
          {"window_dimensions", &op.window_dimensions, Meaning::window_sizes},
          {"window_strides", &op.window_strides, Meaning::strides},
          {"padding", &op.padding, Meaning::window_padding}};
}

Shapes resolve(SelectAndScatter& op, InputShapes inputs) {
  require_input_count(inputs, 3);
  const Shape& operand = inputs[0];
  const Shape& source = inputs[1];
  const Shape& init = inputs[2];
  require_same_type("select_and_scatter.same-type", "operand, source and init", inputs);
  require(init.rank() == 0, "select_and_scatter.init-is-scalar", "init must have rank 0, but is {}",
          init);
  require(op.select != Direction::eq && op.select != Direction::ne,
          "select_and_scatter.select-is-an-order", "select must be ge, gt, le or lt, but is {}",
          name_of(op.select));
  require_combiner("select_and_scatter.combiner-type", op.combiner, operand.dtype());
  const Dims windows = resolve_window(
      "select_and_scatter", {op.window_dimensions, op.window_strides, op.padding}, operand);
  require(source.dims() == windows, "select_and_scatter.source-shape",
          "source is {}, but the operand {} has {} windows", source, operand, windows);
  return {operand};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "select_and_scatter",
           .hlo_name = "select-and-scatter",
           .family = Family::reduction,
           .page = "select_and_scatter",
           .op_class = OpClass::fold,
           .operands = {{"operand", Role::keys}, {"source", Role::terms}, {"init", Role::init}},
           .prototype = SelectAndScatter{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::select_and_scatter_op
