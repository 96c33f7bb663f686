#include "spec/types/dims.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace optruth {

bool contains(const Dims& list, std::int64_t value) {
  return std::ranges::find(list, value) != list.end();
}

Dims other_axes(std::int64_t rank, const Dims& excluded) {
  Dims axes;
  axes.reserve(rank);
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    if (!contains(excluded, axis)) axes.push_back(axis);
  }
  return axes;
}

Dims take(const Dims& values, const Dims& axes) {
  Dims taken(axes.size());
  std::ranges::transform(axes, taken.begin(), [&](std::int64_t axis) { return values[axis]; });
  return taken;
}

Dims joined(Dims first, const Dims& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::int64_t count_elements(const Dims& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies());
}

}  // namespace optruth
