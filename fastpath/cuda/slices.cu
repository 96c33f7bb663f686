#include "fastpath/cuda/slices.h"

#include "spec/ops/constraints.h"

namespace optruth::cuda {

using enum fast::Stream;

Slices::Slices(fast::IndexedWindows geometry, Bounds bounds)
    : list_(std::move(geometry.lines)), within_(std::move(geometry.window)) {
  list_.push_back(geometry.line);
  for (const fast::Loop& loop : list_) target_strides_ |= loop.strides[kOperand];
  locator_.reader = IndexReader(geometry.index_type);
  locator_.crops = bounds == Bounds::crop;
  locator_.index_at = ShortSpread::of_steps(list_, kIndices);
  locator_.batch_at = Spread::of_steps(list_, kOperand);
  locator_.length = static_cast<int>(geometry.components.size());
  if (locator_.length > 1) locator_.place_stride = geometry.components[1].offset;

  std::ranges::sort(geometry.components, {}, &fast::IndexedWindows::Component::axis);
  std::int64_t cuts = 1;
  int slot = locator_.length;
  for (const auto& [axis, stride, last_start, offset] : geometry.components) {
    fast::Loop& loop = within_[axis];
    const bool moves = last_start > 0 || (locator_.crops && loop.size > 1);
    const std::int64_t own_cuts = moves && bounds != Bounds::clamp ? loop.size : 1;
    Locator::Components& components = locator_.components;
    components.places[--slot] = offset == 0 ? 0 : offset / locator_.place_stride;
    components.strides[slot] = stride;
    components.last_starts[slot] = last_start;
    components.cuts[slot] = own_cuts;
    components.by_cuts.set(slot, own_cuts);
    if (moves) target_strides_ |= stride;
    list_.push_back({own_cuts, loop.strides});
    loop.size /= own_cuts;
    cuts *= own_cuts;
  }
  locator_.cuts = Divisor(cuts);
  std::erase_if(list_, [](const fast::Loop& loop) { return loop.size == 1; });
  single_index_ = as_single_index(geometry.index_type);
}

std::optional<SingleIndex> Slices::as_single_index(DType index_type) const {
  const std::int64_t last_start = locator_.components.last_starts[0];
  const std::int64_t stride = locator_.components.strides[0];
  if ((index_type != DType::s32 && index_type != DType::s64) || locator_.length != 1 ||
      (locator_.crops && locator_.cuts.value() > 1) || !fits_32_bits(last_start) ||
      stride > SingleIndex::kLongestStride) {
    return std::nullopt;
  }
  fast::Loops windows = list_;
  windows.insert(windows.end(), within_.begin(), within_.end());
  std::ranges::sort(windows, std::greater(),
                    [](const fast::Loop& loop) { return loop.strides[kWindows]; });
  const auto loops = Loops32<2>::of(windows, {kOperand, kIndices});
  if (!loops) return std::nullopt;
  return SingleIndex{*loops, static_cast<std::uint32_t>(last_start),
                     static_cast<std::uint32_t>(stride), index_type == DType::s64};
}

Slices::Slices(const Gather& op, const fast::Problem& problem)
    : Slices({op, problem}, Bounds::clamp) {}

Slices::Slices(const Scatter& op, const fast::Problem& problem)
    : Slices({op, problem},
             problem.options.semantics == Semantics::xla ? Bounds::skip : Bounds::crop) {
  const Shape& operand = problem.inputs[0];
  axes_.resize(operand.rank());
  for (std::int64_t axis = operand.rank(); axis-- > 0;) {
    const bool moves =
        within_[axis].size == 1 &&
        (contains(op.scatter_dims_to_operand_dims, axis) || contains(op.input_batching_dims, axis));
    axes_[axis] = {operand.dim(axis), {moves ? keys() : 0}};
    if (moves) places_.insert(places_.begin(), {operand.dim(axis), within_[axis].strides});
  }
  const std::int64_t cuts = locator_.cuts.value();
  are_unique_ = op.unique_indices || count() == cuts;
  are_grouped_ =
      are_unique_ || (op.indices_are_sorted && cuts == 1 && op.input_batching_dims.empty());
}

std::optional<ShortSpread> Slices::short_key_of_target() const {
  if (std::ssize(fast::coalesced(axes_)) > kShortLoops) return std::nullopt;
  return ShortSpread::of_steps(axes_, 0);
}

SliceBytes Slices::bytes(DType dtype) const {
  const std::int64_t width = byte_width(dtype);
  SliceBytes bytes{.width = width,
                   .size = elements() * width,
                   .grain = Grain() | (Grain() | target_strides_).bytes() * width,
                   .interleaved = !list_.empty() && list_.back().strides[kWindows] == 1,
                   .start = Spread::of_steps(list_, kWindows, width),
                   .in_windows = Spread::of_bytes(within_, kWindows, width),
                   .in_operand = Spread::of_bytes(within_, kOperand, width)};
  bytes.grain =
      bytes.grain | bytes.start.grain() | bytes.in_windows.grain() | bytes.in_operand.grain();
  return bytes;
}

}  // namespace optruth::cuda
