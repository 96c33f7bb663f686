// The commonest gather_scatter, a sum of f32. One loop reads the indices where they lie, so that
// all its bookkeeping overlaps the wait for the source's rows. A run of one target stays in
// registers.
#pragma once

#include <cstddef>

#include "fastpath/common/range.h"
#include "optruth/shape.h"

namespace optruth::cpu {

enum class EdgeOrder : std::uint8_t {
  ascending,  // The loop stops where they descend, and `owned.begin` follows the targets.
  any,
  // Seldom does a target follow itself. All the rows are filled, and no target lies before `owned`.
  scattered,
};

// Pitches are in elements.
struct EdgeSums {
  float* sums;
  // The rows of `sums` from `filled` on are yet to be written, and start from these.
  const float* starts;
  std::int64_t start_pitch;
  std::int64_t filled;
  const float* source;
  std::int64_t source_pitch;
  std::int64_t source_rows;
  const std::byte* targets;
  const std::byte* sources;
  const float* weights;
  std::int64_t width;
  fast::Range edges;
  fast::Range owned;  // Of the rows of `sums`.
  // The row of so many edges later is prefetched, so there must be as many past the last.
  std::int64_t ahead;
  std::int64_t source_bytes;  // It tells how far away the rows are.
  EdgeOrder order;
};

// Takes edges while their targets are `owned` and their sources are in range. It moves
// `edges.begin` past those, and `filled` past their rows.
using SumEdges = void (*)(EdgeSums& work);

// For indices of 4 or 8 bytes. Null where this processor has none, or a row exceeds its registers.
SumEdges edge_sum_loop(std::int64_t width, std::int64_t index_bytes, bool is_weighted);

}  // namespace optruth::cpu
