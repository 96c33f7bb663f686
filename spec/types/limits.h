// Every limit on input. Past one comes an error of kind `limit` that names it.
#pragma once

#include <cstdint>

#include "optruth/shape.h"

namespace optruth {

inline constexpr std::int64_t kMaxRank = 32;
// Of the bytes of a shape; and of extents, strides, dilations and padding, so that a few of them
// add up without overflow.
inline constexpr std::int64_t kMaxExtent = std::int64_t{1} << 60;
// Of an unstack or a tear.
inline constexpr std::int64_t kMaxResults = 1 << 20;
// Of tuples, regions, literals, YAML and its merges, and JSON.
inline constexpr int kMaxNesting = 100;
// Of computations that call one another.
inline constexpr int kMaxCallDepth = 200;

// Of the functions of a program with dynamic shapes, each counted once for each kind of arguments.
inline constexpr std::int64_t kMaxSpecializations = 100'000;
// A back end's line may have so many bytes, beside twice those of the results that it must carry.
inline constexpr std::int64_t kLineBytes = 64 << 20;
inline constexpr std::int64_t kLineBytesPerResult = 1 << 10;
inline constexpr std::int64_t kLineValues = 8 << 20;
// Of all the reports that are merged at once.
inline constexpr std::int64_t kReportBytes = 192 << 20;
inline constexpr std::int64_t kReportValues = 4 << 20;

// Values that the aliases of one YAML file may repeat.
inline constexpr std::int64_t kMaxRepeatedValues = 16 << 20;

inline constexpr std::int64_t kElementsPerStep = 16;
// One reduce_window may fold so many elements for each step of the limit.
inline constexpr std::int64_t kFoldsPerStep = 100;
// And one dot_general or convolution may take so many products.
inline constexpr std::int64_t kProductsPerStep = 100'000;

// The limits that a flag may raise. They bind the interpreter, not the fast paths.
struct Limits {
  std::int64_t tensor_bytes = std::int64_t{4} << 30;
  // Instructions that one program may evaluate. Within a loop, each kElementsPerStep count as one
  // more.
  std::int64_t steps = 10'000'000;
};

// Throws `limit` if a tensor of this shape is too large to make.
void check_tensor_size(const Shape& shape, const Limits& limits);

}  // namespace optruth
