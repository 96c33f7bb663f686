// An index is the mathematical integer that its type denotes, so sums with it take over 64 bits.
#pragma once

#include <cstdint>

#include "interpreter/numeric/scalar.h"

namespace optruth {

// The part of a window that lies inside an axis: `count` elements, from `window_offset` in the
// window, which is `position` on the axis.
struct Overlap {
  std::int64_t count = 0;
  std::int64_t window_offset = 0;
  std::int64_t position = 0;
};

// Of [start, start + window) with [0, extent).
Overlap overlap(const Scalar& start, std::int64_t window, std::int64_t extent);

// The nearest start at which a window, no larger than the extent, lies inside the axis.
std::int64_t clamp_start(const Scalar& start, std::int64_t window, std::int64_t extent);

}  // namespace optruth
