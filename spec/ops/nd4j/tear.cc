#include <algorithm>
#include <ranges>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"
#include "spec/types/limits.h"

namespace optruth::nd4j_tear_op {
namespace {

Fields fields(nd4j::Tear& op) { return {{"axes", &op.axes, Meaning::axes}}; }

Shapes resolve(nd4j::Tear& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& x = inputs[0];
  require_distinct_axes("nd4j.tear.axes", {"axes", op.axes}, x);
  std::ranges::sort(op.axes);
  const std::int64_t count = count_elements(take(x.dims(), other_axes(x.rank(), op.axes)));
  if (count > kMaxResults)
    fail(ErrorKind::limit, "{} results are past the limit of {}", count, kMaxResults);
  Shapes results(count, Shape(x.dtype(), take(x.dims(), op.axes)));
  return results;
}

void lower(const nd4j::Tear& op, Lowering& program) {
  const Dims& dims = program.inputs()[0].dims();
  const Dims others = other_axes(std::ssize(dims), op.axes);
  Slice slice{Dims(dims.size()), dims};
  Lowering::Values slices;
  for (std::int64_t number = 0; number < std::ssize(program.result_shapes()); ++number) {
    std::int64_t rest = number;
    for (const std::int64_t axis : std::views::reverse(others)) {
      slice.start_indices[axis] = rest % dims[axis];
      slice.limit_indices[axis] = slice.start_indices[axis] + 1;
      rest /= dims[axis];
    }
    slices.push_back(program.op(slice, {0}));
  }
  program.return_values(std::move(slices));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.tear",
           .family = Family::nd4j,
           .page = "tear",
           .op_class = OpClass::move,
           .availability = Availability::by_name,
           .operands = {{"x"}},
           .gives_list = true,
           .prototype = nd4j::Tear{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_tear_op
