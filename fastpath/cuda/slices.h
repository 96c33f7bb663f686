// A scatter or a gather as a list of slices: blocks of one shape, each at its own target in the
// operand. A scatter's windows are cut along the axes that indices move them on. Any two slices
// then have the same target or share no element, and the list has them in canonical order.
#pragma once

#include <optional>

#include "fastpath/common/indexed_windows.h"
#include "fastpath/cuda/launch.h"
#include "fastpath/cuda/readers.h"
#include "fastpath/cuda/single_index.h"
#include "fastpath/cuda/spread.h"

namespace optruth::cuda {

// Finds a slice's target: the offset of its first element in the operand.
struct Locator {
  // For each component of an index, from that of the innermost axis on. Apart, they need no
  // padding.
  struct Components {
    std::array<std::uint8_t, kMaxRank> places{};  // Within the index.
    std::array<std::int64_t, kMaxRank> strides{};
    std::array<std::int64_t, kMaxRank> last_starts{};
    std::array<std::int64_t, kMaxRank> cuts{};  // Into how many slices a window is cut on the axis.
    Quotients<kMaxRank> by_cuts;
  };

  IndexReader reader;
  bool crops = false;  // The slices of a window that is partly out of range count one by one.
  int length = 0;
  std::int64_t place_stride = 0;  // In the indices, from a component to the next.
  Divisor cuts;                   // Along all axes.
  ShortSpread index_at;           // The indices are dense, but for the axis of their components.
  Spread batch_at;
  Components components;

  // Of a scatter. Negative if the slice is skipped.
  __device__ std::int64_t target(const std::byte* indices, std::int64_t slice) const {
    std::int64_t window = slice;
    std::int64_t cut = cuts.take(window);
    const std::int64_t index = index_at(window);
    std::int64_t offset = batch_at(window);
#pragma unroll 1
    for (int i = 0; i < length; ++i) {
      const std::int64_t outer = components.by_cuts(i, cut);
      const std::int64_t before = cut - outer * components.cuts[i];
      const std::int64_t after = components.cuts[i] - 1 - before;
      const std::int64_t start = reader(indices, index + components.places[i] * place_stride);
      if (start < (crops ? -before : 0) || start > components.last_starts[i] + (crops ? after : 0))
        return -1;
      offset += (start + before) * components.strides[i];
      cut = outer;
    }
    return offset;
  }

  // Of a gather.
  __device__ std::int64_t clamped(const std::byte* indices, std::int64_t slice) const {
    const std::int64_t index = index_at(slice);
    std::int64_t offset = batch_at(slice);
#pragma unroll 1
    for (int i = 0; i < length; ++i) {
      const std::int64_t at = index + components.places[i] * place_stride;
      offset += reader.clamped(indices, at, components.last_starts[i]) * components.strides[i];
    }
    return offset;
  }
};

// Where the bytes of the slices lie, for one element type. "Windows" are the updates or the result.
struct SliceBytes {
  std::int64_t width;  // Of an element.
  std::int64_t size;   // Of a slice.
  Grain grain;
  bool interleaved;  // Neighbours in the windows belong to neighbouring slices.
  Spread start;
  Spread in_windows;
  Spread in_operand;

  __device__ std::int64_t operand_offset(std::int64_t target, std::int64_t byte) const {
    return target * width + in_operand(byte);
  }
  __device__ std::int64_t windows_offset(std::int64_t slice, std::int64_t byte) const {
    return start(slice) + in_windows(byte);
  }
  Units units(std::int64_t slices, std::int64_t unit) const {
    return {slices, size, unit, interleaved};
  }
};

// Neither the operand nor the windows may be empty.
class Slices {
 public:
  Slices(const Scatter& op, const fast::Problem& problem);
  Slices(const Gather& op, const fast::Problem& problem);

  const Locator& locator() const { return locator_; }
  std::int64_t count() const { return fast::count_steps(list_); }
  std::int64_t elements() const { return fast::count_steps(within_); }
  SliceBytes bytes(DType dtype) const;

  // The places at which a target can lie are numbered from 0. A target's number is its key.
  std::int64_t keys() const { return fast::count_steps(places_); }
  Spread key_of_target() const { return Spread::of_steps(axes_, 0); }
  // Empty if it does not fit.
  std::optional<ShortSpread> short_key_of_target() const;
  Spread target_of_key() const { return Spread::of_steps(places_, 0); }

  // Empty if the op is not of that kind.
  const std::optional<SingleIndex>& single_index() const { return single_index_; }
  bool are_unique() const { return are_unique_; }
  // Slices with the same target follow one another.
  bool are_grouped() const { return are_grouped_; }

 private:
  enum class Bounds : std::uint8_t { clamp, skip, crop };
  Slices(fast::IndexedWindows geometry, Bounds bounds);
  std::optional<SingleIndex> as_single_index(DType index_type) const;

  Locator locator_;
  std::optional<SingleIndex> single_index_;
  fast::Loops list_;
  fast::Loops within_;
  fast::Loops axes_;    // Of the operand, with their strides in a key.
  fast::Loops places_;  // Those axes that targets move on, with their strides in the operand.
  std::int64_t target_strides_ = 0;  // All or'ed together.
  bool are_unique_ = false;
  bool are_grouped_ = false;
};

}  // namespace optruth::cuda
