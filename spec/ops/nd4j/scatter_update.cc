#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Fields fields(nd4j::ScatterUpdate& op) {
  return {{"combiner", &op.combiner}, {"axes", &op.axes}, {"indices", &op.indices}};
}

template <>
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
CoreForm core_form(const nd4j::ScatterUpdate& op, InputShapes inputs, const Shape& result) {
  const Shape& updates = inputs[1];
  if (updates.elements() == 0) return {Reshape{result.dims()}, {{Argument::Source::input, result}}};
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
  return {Scatter{op.combiner, op.axes, indexed, indexed, indices.rank() - 1},
          {Argument::reading(inputs, 0, joined({1}, result.dims())),
           {.source = Argument::Source::integers, .shape = indices, .values = std::move(values)},
           {Argument::Source::input, updates, 1}}};
}

}  // namespace optruth
