// Row-major order.
#pragma once

#include <algorithm>
#include <cstdint>

#include "optruth/shape.h"

namespace optruth {

inline std::int64_t offset_of(const Dims& index, const Dims& extents) {
  std::int64_t offset = 0;
  for (std::size_t axis = 0; axis < index.size(); ++axis) {
    offset = offset * extents[axis] + index[axis];
  }
  return offset;
}

inline Dims index_of(std::int64_t offset, const Dims& extents) {
  Dims index(extents.size());
  for (std::size_t axis = extents.size(); axis-- > 0; offset /= extents[axis]) {
    index[axis] = offset % extents[axis];
  }
  return index;
}

// Steps to the next index. After the last it returns false, and the index is all zeros again.
inline bool advance(Dims& index, const Dims& extents) {
  for (std::size_t axis = index.size(); axis-- > 0;) {
    if (++index[axis] < extents[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

inline bool is_empty(const Dims& extents) { return std::ranges::count(extents, 0) > 0; }

// Calls visit(index) for every index within `extents`.
template <class Visit>
void for_each_index(const Dims& extents, const Visit& visit) {
  if (is_empty(extents)) return;
  Dims index(extents.size());
  do {
    visit(static_cast<const Dims&>(index));
  } while (advance(index, extents));
}

}  // namespace optruth
