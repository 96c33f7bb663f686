// Applying a dense list of single updates, for the common types and combiners.
#pragma once

#include "fastpath/cpu/slots.h"

namespace optruth::cpu {

// For each i below `count`, in order: out[slots[i]] is combined with updates[i].
struct Scalars {
  std::byte* out;
  const Slot* slots;
  const std::byte* updates;
  std::int64_t count;
  bool skips = false;  // Some slot may be kNoSlot.
  // Memory that is needed soon, and is fetched meanwhile at the given bytes for each update.
  const std::byte* next_updates = updates;
  const std::byte* next_indices = updates;
  std::int64_t index_bytes = 0;
};

using CombineScalars = void (*)(const Scalars& scalars);

struct ScalarLoops {
  CombineScalars combine = nullptr;
  // For a float sum alone, where a test of each result costs nearly as much as the sum. `hastily`
  // leaves a NaN any bits. It stays a NaN, so `settle` can give it the canonical ones afterwards.
  CombineScalars hastily = nullptr;
  CombineScalars settle = nullptr;
  bool (*has_nan)(const std::byte* elements, std::int64_t count) = nullptr;
  // For a float extremum, where each element meets many updates.
  CombineScalars among_many = nullptr;
};

// All null where there are none.
ScalarLoops scalar_loops(DType dtype, Combiner combiner);
// The same, with a row of so many elements in place of each.
ScalarLoops narrow_row_loops(DType dtype, Combiner combiner, std::int64_t width);

}  // namespace optruth::cpu
