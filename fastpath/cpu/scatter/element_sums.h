// Sums of single elements into short batches, as scatter_add along a last axis makes them. One loop
// reads the indices where they lie, so that it overlaps the streams of the updates and the output.
#pragma once

#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/slots.h"

namespace optruth::cpu {

// For each i in order, updates[i] is added to the element number offsets[i] + indices[i] of `out`.
struct ElementSums {
  std::byte* out;
  const std::byte* updates;
  const std::byte* indices;
  const Slot* offsets;
  std::int64_t count;
  Slot last_start;
  Upcoming next_out;  // The part of `out` that is needed next. Each update is a step.
};

// Returns how many it added. It stops at an index that is out of range.
using SumElements = std::int64_t (*)(const ElementSums& work);

// Null for the types that have none.
SumElements element_sum_loop(DType dtype, std::int64_t index_bytes);

}  // namespace optruth::cpu
