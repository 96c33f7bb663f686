// The usual scatter or gather: each index is one s32 or s64, and the windows have few axes and
// under 2^31 elements. It finds an element of the windows in the operand with little arithmetic.
#pragma once

#include "fastpath/cuda/loops32.h"

namespace optruth::cuda {

template <class Index>
struct SingleIndexOf;

struct SingleIndex {
  // An index moves a window by `stride` elements. Even in bytes, that fits 32 bits.
  static constexpr std::int64_t kLongestStride = INT32_MAX / kPackBytes;

  Loops32<2> loops;  // Over the windows, into the operand and the indices.
  std::uint32_t last_start;
  std::uint32_t stride;
  bool is_wide;

  // Calls visit(SingleIndexOf) for elements of that width.
  template <class Visit>
  void bind(const std::byte* indices, std::int64_t width, const Visit& visit) const {
    const auto with = [&]<class Index>(const Index* typed) {
      const auto bytes = static_cast<std::uint32_t>(width);
      visit(SingleIndexOf<Index>{loops, typed, last_start, stride * bytes, bytes});
    };
    if (is_wide) return with(reinterpret_cast<const std::int64_t*>(indices));
    with(reinterpret_cast<const std::int32_t*>(indices));
  }
};

// From the number of an element of the windows to its offset in the operand, in bytes.
template <class Index>
struct SingleIndexOf {
  Loops32<2> loops;
  const Index* indices;
  std::uint32_t last_start;
  std::uint32_t stride_bytes;
  std::uint32_t width;

  // Of a gather.
  __device__ std::int64_t clamped(std::uint32_t element) const {
    const auto [offset, place] = loops(element);
    const Index index = indices[place];
    return at(offset, is_in_range(index) ? index : index < 0 ? 0 : last_start);
  }

  // Of a scatter. Negative if the element is skipped.
  __device__ std::int64_t target(std::uint32_t element) const {
    const auto [offset, place] = loops(element);
    const Index index = indices[place];
    return is_in_range(index) ? at(offset, index) : -1;
  }

 private:
  __device__ bool is_in_range(Index index) const {
    return static_cast<std::make_unsigned_t<Index>>(index) <= last_start;
  }
  __device__ std::int64_t at(std::uint32_t offset, std::uint32_t start) const {
    return static_cast<std::int64_t>(std::uint64_t{offset} * width +
                                     std::uint64_t{start} * stride_bytes);
  }
};

}  // namespace optruth::cuda
