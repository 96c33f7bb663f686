#include "interpreter/eval/placements.h"

#include <algorithm>

#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/start_indices.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "spec/types/overloaded.h"

namespace optruth {
namespace {

Placements from_indices(const IndexMap& map, const Dims& operand, Dims sizes,
                        const Tensor& indices) {
  Placements placed{
      operand, std::move(sizes),
      take(indices.dims(), other_axes(indices.shape().rank(), {map.index_vector_dim}))};
  placed.for_each = [map, indices, rank = std::ssize(operand),
                     positions = placed.positions](const Placements::Visit& visit) {
    StartIndices starts(map, indices, rank);
    Dims visited = positions;
    for (std::int64_t& extent : visited)
      extent = indices.elements() == 0 ? std::min<std::int64_t>(extent, 1) : extent;
    for_each_index(visited, [&](const Dims& position) { visit(position, starts.at(position)); });
  };
  return placed;
}

Placements from_starts(const Dims& operand, const Dims& sizes, std::span<const Tensor> starts) {
  std::vector<Scalar> start;
  for (const Tensor& component : starts) start.push_back(component.at(0));
  return {operand, sizes, {}, [start](const Placements::Visit& visit) { visit({}, start); }};
}

Dims window_sizes(const Scatter& op, const Tensors& inputs) {
  Dims sizes(inputs[0].dims().size(), 1);
  const Dims axes = window_axes_of(op, std::ssize(sizes));
  for (std::size_t i = 0; i < axes.size(); ++i) {
    sizes[axes[i]] = inputs.back().dims()[op.update_window_dims[i]];
  }
  return sizes;
}

}  // namespace

bool Placements::fits(const std::vector<Scalar>& start) const {
  for (std::size_t axis = 0; axis < start.size(); ++axis) {
    // The places at which a window may start are one more than the room that it leaves.
    const std::int64_t places = operand[axis] - sizes[axis] + 1;
    if (overlap(start[axis], 1, places).count == 0) return false;
  }
  return true;
}

std::optional<Placements> placements_of(const Op& op, const Tensors& inputs) {
  using Result = std::optional<Placements>;
  return std::visit(
      Overloaded{
          [&](const Scatter& scatter) -> Result {
            return from_indices(index_map_of(scatter), inputs[0].dims(),
                                window_sizes(scatter, inputs), inputs[inputs.size() / 2]);
          },
          [&](const Gather& gather) -> Result {
            return from_indices(index_map_of(gather), inputs[0].dims(), gather.slice_sizes,
                                inputs[1]);
          },
          [&](const DynamicSlice& slice) -> Result {
            return from_starts(inputs[0].dims(), slice.slice_sizes, std::span(inputs).subspan(1));
          },
          [&](const DynamicUpdateSlice&) -> Result {
            return from_starts(inputs[0].dims(), inputs[1].dims(), std::span(inputs).subspan(2));
          },
          [](const auto&) -> Result { return std::nullopt; }},
      op);
}

bool indices_in_range(const Op& op, const Tensors& inputs) {
  bool in_range = true;
  if (const std::optional<Placements> placed = placements_of(op, inputs)) {
    placed->for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
      in_range &= placed->fits(start);
    });
  }
  return in_range;
}

Dims window_offsets(const SelectAndScatter& op, const Dims& operand, const Dims& source_index) {
  Dims first;
  Dims sizes;
  for (std::size_t axis = 0; axis < operand.size(); ++axis) {
    const std::int64_t start =
        source_index[axis] * op.window_strides[axis] - std::get<PaddingPairs>(op.padding)[axis][0];
    const Overlap inside =
        overlap(from_bits(DType::s64, start), op.window_dimensions[axis], operand[axis]);
    first.push_back(inside.position);
    sizes.push_back(inside.count);
  }
  Dims offsets;
  const std::int64_t origin = is_empty(sizes) ? 0 : offset_of(first, operand);
  for_each_index(sizes,
                 [&](const Dims& step) { offsets.push_back(origin + offset_of(step, operand)); });
  return offsets;
}

}  // namespace optruth
