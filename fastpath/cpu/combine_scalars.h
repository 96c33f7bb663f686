// Applying a dense list of single updates, for the common types and combiners.
#pragma once

#include <atomic>
#include <cmath>
#include <limits>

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
  Level level = Level::first;
};

using CombineScalars = void (*)(const Scalars& scalars);

// The same list of slots, for each of some planes. Strides are in elements.
struct Columns {
  static constexpr std::int64_t kMostTogether = 4;  // So many planes take turns.

  std::byte* out;
  const Slot* slots;  // Some may be kNoSlot.
  const std::byte* updates;
  std::int64_t count;
  std::int64_t planes;
  std::int64_t out_stride;
  std::int64_t update_stride;
  std::int64_t planes_ahead;  // The targets of so many planes later are prefetched, unless it is 0.
};

using CombineColumns = void (*)(const Columns& columns);

struct ScalarLoops {
  CombineScalars combine = nullptr;
  CombineColumns columns = nullptr;  // For single elements alone.
  // For a sum of f32 or f64 alone, where a test of each result costs nearly as much as the sum.
  // `hastily` leaves a NaN any bits. It stays a NaN, so `settle` can give it the canonical ones
  // afterwards.
  CombineScalars hastily = nullptr;
  CombineScalars settle = nullptr;
  bool (*has_nan)(const std::byte* elements, std::int64_t count) = nullptr;
  // For a float extremum, where each element meets many updates.
  CombineScalars among_many = nullptr;
};

// With a row of `width` elements in place of each. All null where there are none.
ScalarLoops scalar_loops(DType dtype, Combiner combiner, std::int64_t width = 1);
// At most the first two. They are null where this processor has none.
ScalarLoops vector_scalar_loops(DType dtype, Combiner combiner, std::int64_t width);

// With one store for both branches, the compiler would pass each float through an integer register.
template <class T>
[[gnu::always_inline]] inline void add_in_place(T& current, const T& update) {
  const T sum = current + update;
  current = sum;
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(sum)) [[unlikely]] {
      std::atomic_signal_fence(std::memory_order_seq_cst);
      current = std::numeric_limits<T>::quiet_NaN();
    }
  }
}

// Calls apply(current, update) in order. This is always inlined, so that `apply` may use the
// instructions of the caller's vector target.
template <class Stored, std::int64_t kBatch = 8, class Update = Stored, class Apply>
[[gnu::always_inline]] inline void for_each_update(const Scalars list, const Apply apply) {
  auto* const out = reinterpret_cast<Stored*>(list.out);
  const auto* const updates = reinterpret_cast<const Update*>(list.updates);
  constexpr std::int64_t kAhead = 24;
  const auto fetch_streams = [&](std::int64_t i, std::int64_t lead, Level level) {
#pragma GCC unroll 4
    for (std::size_t line = 0; line < kBatch * sizeof(Stored); line += kCacheLine)
      prefetch_line(list.next_updates + lead + i * sizeof(Stored) + line, level);
    prefetch_line(list.next_indices + lead + i * list.index_bytes, level);
  };
  std::int64_t i = 0;
  for (const std::int64_t last = list.skips ? -1 : list.count - kBatch; i <= last; i += kBatch) {
    fetch_streams(i, 0, Level::first);
    if (list.level == Level::second) fetch_streams(i, 3 * kPrefetchBytes, Level::second);
    if (list.writes_far && i + kAhead <= last) {
#pragma GCC unroll 8
      for (std::int64_t j = 0; j < kBatch; ++j) {
        const std::byte* const later = list.out + list.slots[i + kAhead + j] * sizeof(Stored);
        prefetch_line(later, list.level);
        if constexpr (kCacheLine % sizeof(Stored) != 0)
          prefetch_line(later + sizeof(Stored) - 1, list.level);
      }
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

// Takes as many of the planes as it can, kPlanes at a time. They take turns, so that they share the
// load of a slot, and the updates of one element do not wait for each other.
template <class Stored, std::int64_t kPlanes, bool kPrefetches, class Apply>
[[gnu::always_inline]] inline void take_planes(Columns& left, const Apply apply) {
  const Slot* const slots = left.slots;
  const std::int64_t count = left.count;
  const std::int64_t out_stride = left.out_stride;
  const std::int64_t update_stride = left.update_stride;
  const std::int64_t lead = left.planes_ahead * out_stride;
  for (; left.planes >= kPlanes; left.planes -= kPlanes) {
    auto* const out = reinterpret_cast<Stored*>(left.out);
    const auto* const updates = reinterpret_cast<const Stored*>(left.updates);
    for (std::int64_t i = 0; i < count; ++i) {
      if (slots[i] == kNoSlot) [[unlikely]]
        continue;
      Stored* const first = out + slots[i];
#pragma GCC unroll 4
      for (std::int64_t plane = 0; plane < kPlanes; ++plane) {
        if constexpr (kPrefetches) prefetch_line<Level::second>(first + plane * out_stride + lead);
        apply(first[plane * out_stride], updates[plane * update_stride + i]);
      }
    }
    left.out += kPlanes * out_stride * std::int64_t{sizeof(Stored)};
    left.updates += kPlanes * update_stride * std::int64_t{sizeof(Stored)};
  }
}

// As for_each_update(), on every plane.
template <class Stored, class Apply>
[[gnu::always_inline]] inline void for_each_column_update(Columns left, const Apply apply) {
  // Memory comes sooner if it is asked for in order.
  if (left.planes_ahead > 0) return take_planes<Stored, 1, true>(left, apply);
  take_planes<Stored, Columns::kMostTogether, false>(left, apply);
  take_planes<Stored, 2, false>(left, apply);
  take_planes<Stored, 1, false>(left, apply);
}

}  // namespace optruth::cpu
