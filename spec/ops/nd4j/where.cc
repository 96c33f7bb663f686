#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_where_op {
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

Fields fields(nd4j::Where& op) { return {{"count", &op.count, Meaning::nonzero_count}}; }

Shapes resolve_where(nd4j::Where& op, InputShapes inputs) {
  if (inputs.size() == 3) return resolve_choice(inputs);
  require(inputs.size() == 1, "op.input-count", "takes 1 or 3 inputs, but has {}", inputs.size());
  return {Shape(DType::s64, {op.count, inputs[0].rank()})};
}

Shapes resolve_select(nd4j::Select& /*op*/, InputShapes inputs) {
  require_input_count(inputs, 3);
  require(inputs[0].dtype() == DType::pred, "nd4j.select.mask-type",
          "the mask must be pred, but is {}", inputs[0]);
  return resolve_choice(inputs);
}

// The positions in a mask alone have an evaluation of their own.
template <class Choose>
void lower(const Choose& /*op*/, Lowering& program) {
  if (program.inputs().size() == 1) return;
  const Shape& result = program.result_shapes()[0];
  Dims dims = program.inputs()[0].dims();
  if (dims != result.dims()) dims = joined({result.dim(0)}, Dims(result.rank() - 1, 1));
  const Lowering::Value mask =
      program.stretch(program.nonzero(program.view(0, dims)), result.dims());
  program.return_values(program.apply(Select{}, {mask, 1, 2}));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.where",
           .family = Family::nd4j,
           .page = "where",
           .op_class = OpClass::inspection,
           .availability = Availability::by_name,
           .operands = {{"mask", Role::mask},
                        {.name = "x", .is_optional = true},
                        {.name = "y", .is_optional = true}},
           .gives_indices = true,
           .prototype = nd4j::Where{},
           .fields = typed<fields>,
           .resolve = typed<resolve_where>,
           .lower = typed<lower<nd4j::Where>>},
          {.name = "nd4j.select",
           .family = Family::nd4j,
           .page = "where",
           .op_class = OpClass::move,
           .availability = Availability::by_name,
           .operands = {{"mask", Role::mask}, {"x"}, {"y"}},
           .prototype = nd4j::Select{},
           .resolve = typed<resolve_select>,
           .lower = typed<lower<nd4j::Select>>}};
}

}  // namespace optruth::nd4j_where_op
