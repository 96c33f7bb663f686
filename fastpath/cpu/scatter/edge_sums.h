// The commonest gather_scatter, a sum of f32. One loop reads the indices where they lie, so that
// all its bookkeeping overlaps the wait for the source's rows. A run of one target stays in
// registers.
#pragma once

#include <cstddef>

#include "fastpath/common/range.h"
#include "optruth/shape.h"

namespace optruth::cpu {

// What is asked for of the source's later rows.
enum class EdgeFetch : std::uint8_t {
  nothing,
  starts,  // From a near cache, the processor follows a row well enough once it has its start.
  rows,
};

// Pitches are in elements.
struct EdgeSums {
  static constexpr std::int64_t kMostAhead = 32;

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
  EdgeFetch fetch;    // Unless it is nothing, there must be kMostAhead edges past the last.
  // The sums bypass the cache. Their rows must be aligned whole lines, and a Streamer must be
  // alive.
  bool streams;
  // The loop stops where the targets descend, and `owned.begin` follows them.
  bool must_ascend;
};

// Takes edges while their targets are `owned` and their sources are in range. It moves
// `edges.begin` past those, and `filled` past their rows.
using SumEdges = void (*)(EdgeSums& work);

// Each is null where this processor has none, or a row exceeds its registers.
struct EdgeLoops {
  SumEdges runs = nullptr;
  // For narrow weighted rows, where a target seldom follows itself. All the rows are filled, and no
  // target lies before `owned`.
  SumEdges singles = nullptr;
};

// For indices of 4 or 8 bytes.
EdgeLoops edge_loops(std::int64_t width, std::int64_t index_bytes, bool is_weighted);

}  // namespace optruth::cpu
