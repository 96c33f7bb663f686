#include <algorithm>
#include <unordered_map>

#include "fuzz/features/features.h"
#include "interpreter/eval/placements.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "spec/ops/index_map.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// The loop over the windows is hot, so edges are gathered as flags first.
struct Flags {
  bool outside = false;
  bool negative = false;
  bool minus_one = false;
  bool last = false;
  bool one_past = false;
  bool at_limit = false;
  bool past_32_bits = false;
  bool partly_outside = false;
  bool reaches_past_type = false;
  std::int64_t most_collisions = 0;
};

void note_component(const Scalar& index, std::int64_t size, std::int64_t extent, Flags& flags) {
  const ElementType& type = info(index.dtype);
  const std::uint64_t largest = type.largest();
  const bool negative = type.is(kSigned) && signed_value(index) < 0;
  const auto last = static_cast<std::uint64_t>(extent - size);
  flags.negative |= negative;
  flags.minus_one |= negative && signed_value(index) == -1;
  flags.last |= !negative && index.bits == last;
  flags.one_past |= !negative && index.bits == last + 1;
  flags.at_limit |=
      type.bits > 4 && (index.bits == largest || (negative && index.bits == largest + 1));
  flags.past_32_bits |= !negative && index.bits >> 32 != 0;
  flags.reaches_past_type |= static_cast<std::uint64_t>(extent) > largest;
}

bool any_overlap(const std::vector<Dims>& starts, const Dims& sizes) {
  for (std::size_t a = 0; a < starts.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      bool meet = true;
      for (std::size_t axis = 0; axis < sizes.size(); ++axis)
        meet &= std::abs(starts[a][axis] - starts[b][axis]) < sizes[axis];
      if (meet) return true;
    }
  }
  return false;
}

Flags scan_windows(const Placements& placed, const Dims& indexed, std::int64_t batches) {
  constexpr std::size_t kMostCompared = 24;
  std::vector<Dims> firsts;
  Flags flags;
  std::unordered_map<std::int64_t, std::int64_t> hits;
  constexpr std::int64_t kSample = 5000;
  std::int64_t seen = 0;
  placed.for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
    if (++seen > kSample) return;
    for (const std::int64_t axis : indexed)
      note_component(start[axis], placed.sizes[axis], placed.operand[axis], flags);
    const bool fits = placed.fits(start);
    flags.outside |= !fits;
    std::int64_t offset = 0;
    bool touches = true;
    for (std::size_t axis = 0; axis < start.size(); ++axis) {
      if (fits)
        offset = offset * placed.operand[axis] + static_cast<std::int64_t>(start[axis].bits);
      touches = touches && !fits &&
                overlap(start[axis], placed.sizes[axis], placed.operand[axis]).count > 0;
    }
    flags.partly_outside |= touches && !fits;
    if (!fits || is_empty(placed.operand)) return;
    flags.most_collisions = std::max(flags.most_collisions, ++hits[offset]);
    if (firsts.size() < kMostCompared) firsts.push_back(index_of(offset, placed.operand));
  });
  if (indexed.empty()) {
    flags.most_collisions = count_elements(placed.positions) / std::max<std::int64_t>(batches, 1);
  } else if (flags.most_collisions == 1 && any_overlap(firsts, placed.sizes)) {
    flags.most_collisions = 2;
  }
  return flags;
}

using Conditions = std::initializer_list<std::pair<std::string_view, bool>>;

void add_all(Conditions conditions, Edges& edges) {
  for (const auto& [edge, holds] : conditions) {
    if (holds) edges.emplace(edge);
  }
}

void add_map_edges(const IndexMap& map, const Dims& window_dims, const Placements& placed,
                   const Tensor& indices, Edges& edges) {
  const Dims& indexed = map.indexed.list;
  const bool is_implicit = map.index_vector_dim == indices.shape().rank();
  const std::int64_t windows = count_elements(placed.positions);
  const auto is_partial = [&](std::int64_t axis) {
    return placed.sizes[axis] != placed.operand[axis];
  };
  add_all({{"empty index vector", indexed.empty()},
           {"several index components", indexed.size() > 1},
           {"index map not the identity", indexed != other_axes(std::ssize(indexed), {})},
           {"implicit index vector", is_implicit},
           {"index vector not last", map.index_vector_dim < indices.shape().rank() - 1},
           {"batching axes", !map.operand_batching.list.empty()},
           {"window axes not last",
            !window_dims.empty() && window_dims[0] != std::ssize(placed.positions)},
           {"window along an indexed axis",
            std::ranges::any_of(indexed, [&](std::int64_t a) { return placed.sizes[a] > 1; })},
           {"partial window",
            std::ranges::any_of(
                other_axes(std::ssize(placed.operand), joined(indexed, map.operand_batching.list)),
                is_partial)},
           {"one window", windows == 1},
           {"several windows", windows > 1},
           {"over 100 windows", windows > 100}},
          edges);
}

}  // namespace

void add_index_edges(const Op& op, const Tensors& inputs, Edges& edges) {
  const std::optional<Placements> placed = placements_of(op, inputs);
  if (!placed) return;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (is_index_input(op, i, inputs.size()))
      edges.insert(fmt::format("index type: {}", inputs[i].dtype()));
  }
  Dims indexed = other_axes(std::ssize(placed->operand), {});
  const auto* scatter = std::get_if<Scatter>(&op);
  if (scatter != nullptr) {
    indexed = scatter->scatter_dims_to_operand_dims;
    add_map_edges(index_map_of(*scatter), scatter->update_window_dims, *placed,
                  inputs[inputs.size() / 2], edges);
  } else if (const auto* gather = std::get_if<Gather>(&op)) {
    indexed = gather->start_index_map;
    add_map_edges(index_map_of(*gather), gather->offset_dims, *placed, inputs[1], edges);
  }
  const Flags flags = scan_windows(
      *placed, indexed,
      scatter == nullptr ? 1 : count_elements(take(placed->operand, scatter->input_batching_dims)));
  add_all({{"index out of range", flags.outside},
           {"negative index", flags.negative},
           {"index -1", flags.minus_one},
           {"last valid start", flags.last},
           {"one past the last start", flags.one_past},
           {"index at its type's limit", flags.at_limit},
           {"index past 2^32", flags.past_32_bits},
           {"window partly outside", flags.partly_outside},
           {"extent past the index type", flags.reaches_past_type},
           {"collisions", scatter != nullptr && flags.most_collisions > 1},
           {"over 1,000 collisions", scatter != nullptr && flags.most_collisions > 1000}},
          edges);
}

}  // namespace optruth::fuzz
