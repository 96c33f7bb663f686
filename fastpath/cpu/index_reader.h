// Turning the indices of a scatter or a gather into offsets.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "fastpath/common/indexed_windows.h"
#include "fastpath/cpu/parallel.h"
#include "spec/ops/constraints.h"

namespace optruth::cpu {

using enum fast::Stream;
using fast::IndexedWindows;
using fast::Stream;

// Where the first elements of some windows lie, in the operand and in the windows' tensor.
struct Starts {
  std::int64_t* operand;
  std::int64_t* windows;
};

// Writes the starts of those windows among `positions` that lie wholly inside the operand and start
// within `wanted`, in order, and returns how many there are.
std::int64_t locate_inside(const IndexedWindows& geometry, const std::byte* indices,
                           Range positions, Range wanted, Starts starts);

// Writes the starts of all those windows, each moved to the nearest place inside the operand.
void locate_clamped(const IndexedWindows& geometry, const std::byte* indices, Range positions,
                    Starts starts);

struct StrayIndex {
  std::int64_t offset;
  std::string value;
};
// The first element that is not below its entry of `extents`, which repeat along the indices.
std::optional<StrayIndex> find_stray_index(const Shape& shape, const std::byte* indices,
                                           std::span<const std::int64_t> extents);

// One index, with values past 2^62 brought back to it, so that sums with extents cannot overflow.
std::int64_t read_index(DType dtype, const std::byte* indices, std::int64_t offset);

}  // namespace optruth::cpu
