#include "fastpath/common/loops.h"

#include <algorithm>

namespace optruth::fast {

Dims row_major_strides(const Dims& dims) {
  Dims strides(dims.size(), 1);
  for (std::size_t axis = dims.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * dims[axis];
  return strides;
}

Loops broadcast_loops(const Shape& input, const Shape& result, std::int64_t scale) {
  const Dims strides = row_major_strides(input.dims());
  Loops loops;
  for (std::int64_t axis = 0; axis < result.rank(); ++axis) {
    const bool repeats = input.rank() == 0 || input.dim(axis) == 1;
    loops.push_back({result.dim(axis), {repeats ? 0 : strides[axis] * scale}});
  }
  return coalesced(loops);
}

Loops coalesced(const Loops& loops) {
  Loops fewer;
  fewer.reserve(loops.size());
  for (const Loop& loop : loops) {
    if (loop.size == 1) continue;
    const auto continues = [&](std::int64_t outer, std::int64_t inner) {
      return outer == inner * loop.size;
    };
    if (!fewer.empty() && std::ranges::equal(fewer.back().strides, loop.strides, continues)) {
      fewer.back() = {fewer.back().size * loop.size, loop.strides};
    } else {
      fewer.push_back(loop);
    }
  }
  return fewer;
}

Loop pop_innermost(Loops& loops) {
  if (loops.empty()) return {};
  const Loop innermost = loops.back();
  loops.pop_back();
  return innermost;
}

std::int64_t count_steps(std::span<const Loop> loops) {
  std::int64_t steps = 1;
  for (const Loop& loop : loops) steps *= loop.size;
  return steps;
}

}  // namespace optruth::fast
