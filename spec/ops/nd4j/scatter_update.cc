#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_scatter_update_op {
namespace {

Fields fields(nd4j::ScatterUpdate& op) {
  return {{"combiner", &op.combiner, Meaning::combiner},
          {"axes", &op.axes, Meaning::axes},
          {"indices", &op.indices}};
}

Shapes resolve(nd4j::ScatterUpdate& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape& x = inputs[0];
  const Shape& updates = inputs[1];
  require_same_type("nd4j.scatter_update.update-type", "x and the updates", inputs);
  require_combiner("nd4j.scatter_update.combiner-type", op.combiner, x.dtype());
  for (const Shape& input : inputs)
    require_distinct_axes("nd4j.scatter_update.axes", {"axes", op.axes}, input);
  std::ranges::sort(op.axes);
  require(take(x.dims(), op.axes) == take(updates.dims(), op.axes),
          "nd4j.scatter_update.slice-shape", "x {} and the updates {} differ on axes {}", x,
          updates, op.axes);
  const std::int64_t slices =
      count_elements(take(updates.dims(), other_axes(updates.rank(), op.axes)));
  require(std::ssize(op.indices) <= slices, "nd4j.scatter_update.enough-slices",
          "there are {} indices, but the updates {} have {} slices", op.indices.size(), updates,
          slices);
  return {x};
}

// x gains a first axis of extent 1. An index of -1 there skips a slice of the updates that is spare
// or whose index is out of range, so the updates are read where they lie.
void lower(const nd4j::ScatterUpdate& op, Lowering& program) {
  const Shape& result = program.inputs()[0];
  const Shape& updates = program.inputs()[1];
  if (updates.elements() == 0) return program.return_values({0});
  const Dims others = other_axes(result.rank(), op.axes);
  const Dims extents = joined({1}, take(result.dims(), others));
  const std::int64_t length = std::ssize(extents);
  const Shape indices(DType::s64,
                      joined(take(updates.dims(), other_axes(updates.rank(), op.axes)), {length}));
  Dims values(indices.elements(), -1);
  const std::int64_t slices = count_elements(extents);
  for (std::int64_t i = 0; i < std::ssize(op.indices); ++i) {
    std::int64_t rest = op.indices[i];
    if (rest < 0 || rest >= slices) continue;
    for (std::int64_t axis = length; axis-- > 0; rest /= extents[axis]) {
      values[i * length + axis] = rest % extents[axis];
    }
  }
  Dims indexed = {0};
  for (const std::int64_t axis : others) indexed.push_back(axis + 1);
  program.return_values(
      program.apply(Scatter{op.combiner, op.axes, indexed, indexed, indices.rank() - 1},
                    {program.view(0, joined({1}, result.dims())),
                     program.integers(indices.dims(), std::move(values)), 1}));
}

bool lists_stray_index(const nd4j::ScatterUpdate& op, InputShapes inputs) {
  const std::int64_t slices =
      count_elements(take(inputs[0].dims(), other_axes(inputs[0].rank(), op.axes)));
  return std::ranges::any_of(op.indices, [&](std::int64_t i) { return i < 0 || i >= slices; });
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.scatter_update",
           .family = Family::nd4j,
           .page = "scatter_update",
           .op_class = OpClass::fold,
           .availability = Availability::by_name,
           .index_rule = IndexRule::skip,
           .operands = {{"x", Role::target}, {"updates", Role::terms}},
           .prototype = nd4j::ScatterUpdate{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>,
           .lists_stray_index = typed<lists_stray_index>}};
}

}  // namespace optruth::nd4j_scatter_update_op
