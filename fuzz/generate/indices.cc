#include "fuzz/generate/indices.h"

#include <algorithm>

#include "interpreter/eval/placements.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz {
namespace {

// Gives each axis of the operand its role, and returns the extents of a window in `windows`.
Dims draw_roles(Indexing& x) {
  Dims window_extents;
  for (std::int64_t axis = 0; axis < std::ssize(x.operand); ++axis) {
    const std::int64_t extent = x.operand[axis];
    std::int64_t& size = x.window_sizes.emplace_back(1);
    if (Draw::one_in(7)) {
      x.operand_batching.push_back(axis);
      continue;
    }
    const bool is_indexed = Draw::one_in(3) != (axis == 0);
    if (is_indexed) x.indexed.push_back(axis);
    if (is_indexed ? Draw::one_in(2) : Draw::one_in(8)) {
      x.dropped.push_back(axis);
      continue;
    }
    size = extent;
    if (is_indexed || Draw::one_in(4)) {
      const std::int64_t most = Draw::one_in(2) ? extent : std::min<std::int64_t>(extent, 3);
      size = Draw::one_in(30) ? 0 : Draw::between(std::min<std::int64_t>(extent, 1), most);
    }
    window_extents.push_back(size);
  }
  x.indexed = Draw::shuffled(x.indexed);
  if (x.indexed.empty() && !x.operand.empty() && !Draw::one_in(5))
    return draw_roles(x = {x.operand});
  return window_extents;
}

// The forms that frameworks have native ops for: ScatterND, index_select and take_along_axis.
enum class Form : std::uint8_t { any, leading_axes, one_axis, along_axis };

Dims plain_roles(Indexing& x, Form form) {
  const std::int64_t rank = std::ssize(x.operand);
  x.indexed = form == Form::leading_axes
                  ? other_axes(Draw::one_in(2) ? 1 : Draw::between(1, rank), {})
                  : Dims{Draw::between(0, rank - 1)};
  x.dropped = x.indexed;
  x.window_sizes.assign(rank, 1);
  const Dims others = other_axes(rank, x.indexed);
  if (form == Form::along_axis) {
    x.operand_batching = others;
    return {};
  }
  for (const std::int64_t axis : others) x.window_sizes[axis] = x.operand[axis];
  return take(x.operand, others);
}

// Makes the indices, and returns their extents without the index vector's axis.
Dims draw_indices(Indexing& x, const Draw& draw, std::int64_t most, Form form) {
  const Dims batch_extents = take(x.operand, x.operand_batching);
  for (const std::int64_t extent : batch_extents) most /= std::max<std::int64_t>(extent, 1);
  const std::int64_t rank = form == Form::along_axis ? 1 : Draw::among({1, 1, 2, 0, 3});
  const Dims unordered = joined(batch_extents, Draw::extents(rank, most));
  const Dims order = Draw::shuffled(other_axes(std::ssize(unordered), {}));
  Dims positions = take(unordered, order);

  const bool implicit = x.indexed.size() == 1 && Draw::one_in(2);
  x.index_vector_dim = std::ssize(positions);
  if (!implicit && form == Form::any && Draw::one_in(2))
    x.index_vector_dim = Draw::between(0, std::ssize(positions));
  for (std::int64_t i = 0; i < std::ssize(batch_extents); ++i) {
    const std::int64_t axis = std::ranges::find(order, i) - order.begin();
    x.indices_batching.push_back(axis < x.index_vector_dim ? axis : axis + 1);
  }
  Dims dims = positions;
  if (!implicit) dims.insert(dims.begin() + x.index_vector_dim, std::ssize(x.indexed));
  Dims last_starts;
  for (const std::int64_t axis : x.indexed)
    last_starts.push_back(x.operand[axis] - x.window_sizes[axis]);
  x.indices = draw.indices({draw.index_dtype(), dims}, x.index_vector_dim, last_starts);
  return positions;
}

}  // namespace

Indexing draw_indexing(const Draw& draw) {
  Indexing x;
  x.operand = draw.operand_extents();
  const Form form =
      x.operand.empty() || !Draw::one_in(3)
          ? Form::any
          : Draw::among({Form::leading_axes, Form::leading_axes, Form::one_axis, Form::along_axis});
  const Dims window_extents = form == Form::any ? draw_roles(x) : plain_roles(x, form);
  const std::int64_t window_size = Shape(DType::pred, window_extents).elements();
  const Dims positions = draw_indices(
      x, draw, draw.most_elements() / std::max<std::int64_t>(window_size, 1) + 1, form);
  const std::int64_t rank = std::ssize(positions) + std::ssize(window_extents);
  x.window_dims = Draw::axes(rank, std::ssize(window_extents));
  for (std::int64_t k = 0; form != Form::any && k < std::ssize(window_extents); ++k) {
    x.window_dims[k] = k < x.indexed[0] ? k : k + std::ssize(positions);
  }
  auto window = window_extents.begin();
  auto position = positions.begin();
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    x.windows.push_back(contains(x.window_dims, axis) ? *window++ : *position++);
  }
  return x;
}

void make_true_promises(Sample& sample) {
  for (const Field& field : fields_of(sample.op)) {
    if (!field.is_promise() || !Draw::one_in(3)) continue;
    assign(field, true);
    assign(field, !breaks_promise(sample.op, sample.inputs));
  }
}

Dims draw_block(const Dims& dims) {
  Dims sizes;
  for (const std::int64_t extent : dims) {
    const std::int64_t most = Draw::one_in(3) ? std::min<std::int64_t>(extent, 3) : extent;
    sizes.push_back(Draw::one_in(30)  ? 0
                    : Draw::one_in(3) ? extent
                                      : Draw::between(std::min<std::int64_t>(extent, 1), most));
  }
  return sizes;
}

void append_starts(const Draw& draw, const Dims& sizes, Tensors& inputs) {
  Dims last_starts(sizes.size());
  std::ranges::transform(inputs[0].dims(), sizes, last_starts.begin(), std::minus());
  const Tensor starts = draw.indices({draw.index_dtype(), {std::ssize(sizes)}}, 0, last_starts);
  for (std::int64_t axis = 0; axis < starts.elements(); ++axis)
    inputs.emplace_back(starts.at(axis));
}

Dims draw_positions(const Draw& draw, const Dims& slice) {
  return Draw::extents(Draw::among({1, 1, 2, 0, 3}),
                       draw.most_elements() / std::max<std::int64_t>(count_elements(slice), 1));
}

bool lie_inside(const Tensor& indices, const Dims& extents) {
  for (std::int64_t i = 0; i < indices.elements(); ++i) {
    if (overlap(indices.at(i), 1, extents[i % std::ssize(extents)]).count == 0) return false;
  }
  return true;
}

}  // namespace optruth::fuzz
