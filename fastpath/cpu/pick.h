// Finding the element that each of a row of windows picks: the first half of select_and_scatter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "optruth/ops.h"

namespace optruth::cpu {

// Window i is the elements at i * stride + tap, for each tap in order. picks[i] gets the offset of
// its pick. If `resumes`, it holds the pick among the window's earlier taps already.
struct Scan {
  DType dtype;
  const std::byte* operand;
  std::int64_t stride;
  std::int64_t windows;
  std::span<const std::int64_t> taps;
  std::int64_t* picks;
  bool resumes;
};

using PickWindows = void (*)(const Scan& scan);

PickWindows scalar_pick_kernel(DType dtype, Direction select);

inline constexpr std::int64_t kFewestVectorWindows = 4;

// Null where this processor has none. It takes kFewestVectorWindows or more, and needs
// offsets that fit in 32 bits.
PickWindows vector_pick_kernel(DType dtype, Direction select, std::int64_t stride);

// Both halves at once, for small windows that lie side by side and never meet, as channels do.
// Window i is the elements at i + tap. Its source is combined into `out`, at the place of its pick.
struct Routing {
  static constexpr std::int64_t kFewestWindows = 16;
  // It visits every tap, which with more would take longer than to visit the picks one by one.
  static constexpr std::int64_t kMostTaps = 9;

  const std::byte* operand;
  const std::byte* sources;
  std::byte* out;
  std::int64_t windows;
  std::span<const std::int64_t> taps;
};

using RouteSources = void (*)(const Routing& routing);

// Null where there is none.
RouteSources route_kernel(DType dtype, Direction select, Combiner combiner);

}  // namespace optruth::cpu
