#include "fastpath/common/strides.h"

#include <fmt/ranges.h>

#include <cmath>

#include "fastpath/common/loops.h"
#include "spec/types/errors.h"

namespace optruth::fast {

bool same_layout(const Shape& shape, Strides a, Strides b) {
  if (a.empty() && b.empty()) return true;
  for (const Strides given : {a, b}) {
    if (!given.empty() && std::ssize(given) != shape.rank()) return false;
  }
  if (shape.elements() == 0) return true;
  std::int64_t dense = 1;
  for (std::int64_t axis = shape.rank(); axis-- > 0; dense *= shape.dim(axis)) {
    if (shape.dim(axis) > 1 && (a.empty() ? dense : a[axis]) != (b.empty() ? dense : b[axis]))
      return false;
  }
  return true;
}

Dims checked_strides(const Shape& shape, Strides strides, std::size_t input) {
  require(strides.empty() || std::ssize(strides) == shape.rank(), {},
          "input {} has rank {}, but {} strides", input, shape.rank(), strides.size());
  if (same_layout(shape, strides, {})) return {};
  Dims checked(strides.begin(), strides.end());
  double reach = 0;
  for (std::int64_t axis = 0; axis < shape.rank(); ++axis) {
    if (shape.dim(axis) == 1) checked[axis] = 0;
    reach += std::abs(static_cast<double>(checked[axis])) * static_cast<double>(shape.dim(axis));
  }
  require(reach < 0x1p56, {}, "the strides {} of input {} reach past any memory", checked, input);
  return checked;
}

Range bytes_reached(const Shape& shape, Strides strides) {
  if (strides.empty()) return {0, shape.bytes()};
  Range elements{0, 1};
  for (std::int64_t axis = 0; axis < shape.rank(); ++axis)
    (strides[axis] < 0 ? elements.begin : elements.end) += strides[axis] * (shape.dim(axis) - 1);
  const std::int64_t width = byte_width(shape.dtype());
  return {elements.begin * width, elements.end * width};
}

std::optional<Dims> restrided(const Shape& shape, Strides strides, const Dims& extents) {
  if (strides.empty()) return Dims{};
  Loops runs;
  for (std::int64_t axis = 0; axis < shape.rank(); ++axis)
    runs.push_back({shape.dim(axis), {strides[axis]}});
  runs = coalesced(runs);
  Dims result(extents.size());
  Loop rest;
  for (std::size_t axis = extents.size(); axis-- > 0;) {
    if (extents[axis] == 1) continue;
    if (rest.size == 1) rest = pop_innermost(runs);
    if (rest.size % extents[axis] != 0) return std::nullopt;
    result[axis] = rest.strides[0];
    rest = {rest.size / extents[axis], {rest.strides[0] * extents[axis]}};
  }
  return result;
}

}  // namespace optruth::fast
