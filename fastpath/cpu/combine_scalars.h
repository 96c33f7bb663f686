// Applying a dense list of single updates, for the common types and combiners.
#pragma once

#include <atomic>

#include "fastpath/cpu/prefetch.h"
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
  bool writes_far = false;  // The targets are prefetched too.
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

// With a row of `width` elements in place of each. All null where there are none.
ScalarLoops scalar_loops(DType dtype, Combiner combiner, std::int64_t width = 1);
// Null where this processor has none.
CombineScalars vector_scalar_loop(DType dtype, Combiner combiner, std::int64_t width);

// Calls apply(current, update) in order. This is always inlined, so that `apply` may use the
// instructions of the caller's vector target.
template <class Stored, std::int64_t kBatch = 8, class Apply>
[[gnu::always_inline]] inline void for_each_update(const Scalars list, const Apply apply) {
  auto* const out = reinterpret_cast<Stored*>(list.out);
  const auto* const updates = reinterpret_cast<const Stored*>(list.updates);
  constexpr std::int64_t kAhead = 24;
  std::int64_t i = 0;
  for (const std::int64_t last = list.skips ? -1 : list.count - kBatch; i <= last; i += kBatch) {
#pragma GCC unroll 4
    for (std::size_t line = 0; line < kBatch * sizeof(Stored); line += kCacheLine)
      prefetch_line(list.next_updates + i * sizeof(Stored) + line);
    prefetch_line(list.next_indices + i * list.index_bytes);
    if (list.writes_far && i + kAhead <= last) {
#pragma GCC unroll 8
      for (std::int64_t j = 0; j < kBatch; ++j) prefetch_line(out + list.slots[i + kAhead + j]);
    }
    // The slots are read before anything is written, so that no load waits to learn an address.
    std::array<std::size_t, kBatch> at;
#pragma GCC unroll 8
    for (std::int64_t j = 0; j < kBatch; ++j) at[j] = list.slots[i + j];
    std::atomic_signal_fence(std::memory_order_seq_cst);
#pragma GCC unroll 8
    for (std::int64_t j = 0; j < kBatch; ++j) apply(out[at[j]], updates[i + j]);
  }
  // A branch would mispredict where padding lies at random among the indices.
  Stored discarded{};
  const std::array<Stored*, 2> bases = {&discarded, out};
  for (; i < list.count; ++i) {
    const Slot is_kept = list.slots[i] != kNoSlot ? 1 : 0;
    apply(bases[is_kept][list.slots[i] & -is_kept], updates[i]);
  }
}

}  // namespace optruth::cpu
