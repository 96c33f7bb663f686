#include "interpreter/eval/placements.h"

#include <algorithm>

#include "interpreter/eval/start_indices.h"
#include "interpreter/numeric/index_arithmetic.h"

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

Dims window_sizes(const IndexMap& map, std::int64_t operand_rank, const Dims& updates) {
  Dims sizes(operand_rank, 1);
  const Dims axes = map.window_axes(operand_rank);
  for (std::size_t i = 0; i < axes.size(); ++i) sizes[axes[i]] = updates[map.window.list[i]];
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

std::optional<Placements> placements_of(const AnyOp& op, const Tensors& inputs) {
  const std::optional<IndexMap> map = find_index_map(op);
  if (!map && !op.definition().has_operand(Role::start)) return std::nullopt;
  const Operands operands = operands_of(op, inputs.size());
  const Dims& operand = inputs[0].dims();
  // Windows that are read have their sizes as an attribute. Those that are written are an input.
  const Dims* sizes = find_attribute<Dims>(op, Meaning::slice_sizes);
  if (!map) {
    return from_starts(operand,
                       sizes != nullptr ? *sizes : inputs[*operands.find(Role::data)].dims(),
                       std::span(inputs).last(operands.run_length()));
  }
  return from_indices(*map, operand,
                      sizes != nullptr ? *sizes
                                       : window_sizes(*map, std::ssize(operand),
                                                      inputs[*operands.find(Role::terms)].dims()),
                      inputs[*operands.find(Role::indices)]);
}

bool indices_in_range(const AnyOp& op, const Tensors& inputs) {
  bool in_range = true;
  if (const std::optional<Placements> placed = placements_of(op, inputs)) {
    placed->for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
      in_range &= placed->fits(start);
    });
  }
  return in_range;
}

}  // namespace optruth
