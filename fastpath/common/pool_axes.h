// The geometry of a pool, or of its gradient.
#pragma once

#include <vector>

#include "fastpath/common/range.h"
#include "optruth/ops.h"

namespace optruth::fast {

struct PoolAxis {
  std::int64_t extent = 1;
  std::int64_t windows = 1;
  std::int64_t size = 1;
  std::int64_t stride = 1;
  std::int64_t low = 0;
  std::int64_t step = 1;  // Between neighbours on this axis of the operand.

  // Each element is a window of its own.
  bool is_plain() const { return size == 1 && stride == 1 && low == 0 && windows == extent; }
  // The part of a window that is not padding.
  Range inside(std::int64_t window) const {
    const std::int64_t start = window * stride - low;
    return Range{start, start + size}.within({0, extent});
  }
  // The windows that start in `starts`.
  Range starting_in(Range starts) const {
    const auto first_from = [&](std::int64_t start) {
      return start + low <= 0 ? 0 : std::min((start + low + stride - 1) / stride, windows);
    };
    return {first_from(starts.begin), first_from(starts.end)};
  }
};

// At least two axes, with plain neighbours merged.
std::vector<PoolAxis> pool_axes(const SelectAndScatter& op, const Shape& operand,
                                const Shape& source);

}  // namespace optruth::fast
