#include <algorithm>
#include <unordered_map>

#include "fuzz/features/features.h"
#include "interpreter/eval/placements.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "spec/ops/index_map.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// The loop over the windows is hot, so features are gathered as flags first.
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

using Conditions = std::initializer_list<std::pair<Trait, bool>>;

void add_all(Conditions conditions, Features& features) {
  for (const auto& [feature, holds] : conditions) {
    if (holds) features.emplace(feature);
  }
}

void add_map_features(const IndexMap& map, const Placements& placed, const Tensor& indices,
                      Features& features) {
  const Dims& indexed = map.indexed.list;
  const Dims& window_dims = map.window.list;
  const bool is_implicit = map.index_vector_dim == indices.shape().rank();
  const std::int64_t windows = count_elements(placed.positions);
  const auto is_partial = [&](std::int64_t axis) {
    return placed.sizes[axis] != placed.operand[axis];
  };
  add_all({{Trait::empty_index_vector, indexed.empty()},
           {Trait::several_index_components, indexed.size() > 1},
           {Trait::index_map_not_identity, indexed != other_axes(std::ssize(indexed), {})},
           {Trait::implicit_index_vector, is_implicit},
           {Trait::index_vector_not_last, map.index_vector_dim < indices.shape().rank() - 1},
           {Trait::batching_axes, !map.operand_batching.list.empty()},
           {Trait::window_axes_not_last,
            !window_dims.empty() && window_dims[0] != std::ssize(placed.positions)},
           {Trait::window_along_indexed_axis,
            std::ranges::any_of(indexed, [&](std::int64_t a) { return placed.sizes[a] > 1; })},
           {Trait::partial_window,
            std::ranges::any_of(
                other_axes(std::ssize(placed.operand), joined(indexed, map.operand_batching.list)),
                is_partial)},
           {Trait::one_window, windows == 1},
           {Trait::several_windows, windows > 1},
           {Trait::over_100_windows, windows > 100}},
          features);
}

}  // namespace

void add_index_features(const AnyOp& op, const Tensors& inputs, Features& features) {
  const std::optional<Placements> placed = placements_of(op, inputs);
  if (!placed) return;
  const Operands layout = operands_of(op, inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (layout[i].is_index()) features.emplace(Trait::index_type, inputs[i].dtype());
  }
  Dims indexed = other_axes(std::ssize(placed->operand), {});
  std::int64_t batches = 1;
  if (const std::optional<IndexMap> map = find_index_map(op)) {
    indexed = map->indexed.list;
    batches = count_elements(take(placed->operand, map->operand_batching.list));
    add_map_features(*map, *placed, inputs[*layout.find(Role::indices)], features);
  }
  const bool folds = op.definition().op_class == OpClass::fold;
  const Flags flags = scan_windows(*placed, indexed, batches);
  add_all({{Trait::index_out_of_range, flags.outside},
           {Trait::negative_index, flags.negative},
           {Trait::index_minus_1, flags.minus_one},
           {Trait::last_valid_start, flags.last},
           {Trait::one_past_last_start, flags.one_past},
           {Trait::index_at_type_limit, flags.at_limit},
           {Trait::index_past_32_bits, flags.past_32_bits},
           {Trait::window_partly_outside, flags.partly_outside},
           {Trait::extent_past_index_type, flags.reaches_past_type},
           {Trait::collisions, folds && flags.most_collisions > 1},
           {Trait::over_1000_collisions, folds && flags.most_collisions > 1000}},
          features);
}

}  // namespace optruth::fuzz
