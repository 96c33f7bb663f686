#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_reshape_op {
namespace {

Fields fields(nd4j::Reshape& op) {
  return {Field{"shape", &op.shape, Meaning::extents_from_input}};
}

Shapes resolve(nd4j::Reshape& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& x = inputs[0];
  Dims dims = op.shape;
  const auto open = std::ranges::find(dims, -1);
  if (open != dims.end()) *open = 1;
  require(std::ranges::all_of(dims, [](std::int64_t extent) { return extent >= 0; }),
          "nd4j.reshape.extents", "the shape {} may have one -1, and nothing else negative",
          op.shape);
  if (open != dims.end()) {
    const std::int64_t others = Shape(x.dtype(), dims).elements();
    require(others > 0, "nd4j.reshape.extents", "the shape {} has a 0, so its -1 is ambiguous",
            op.shape);
    *open = x.elements() / others;
  }
  const Shape result(x.dtype(), dims);
  require(result.elements() == x.elements(), "nd4j.reshape.same-size",
          "the {} elements of {} do not fill the shape {}", x.elements(), x, op.shape);
  return {result};
}

void lower(const nd4j::Reshape& /*op*/, Lowering& program) {
  program.return_values(program.all_inputs());
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.reshape",
           .family = Family::nd4j,
           .page = "reshape",
           .op_class = OpClass::move,
           .availability = Availability::by_name,
           .operands = {{"x"}, {"shape", Role::extents}},
           .prototype = nd4j::Reshape{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_reshape_op
