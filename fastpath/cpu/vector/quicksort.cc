// A quicksort that partitions a vector at a time from one buffer to the other, and finishes short
// ranges with a bitonic network in registers.
#include "fastpath/cpu/sort/quicksort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "fastpath/cpu/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/quicksort.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"
#include "fastpath/cpu/vector/partition-inl.h"
#include "fastpath/cpu/vector/sorting_network-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

template <class Key>
void sort_plainly(KeyRange<Key> range) {
  std::sort(range.keys, range.keys + range.count);
  if (range.ends_in_spare) std::copy_n(range.keys, range.count, range.spare);
}

template <class Key>
HWY_FLATTEN std::int64_t partition(KeyRange<Key> range, Key pivot) {
  Key* low = range.spare;
  Key* high = range.spare + range.count;
  std::int64_t singles = range.count;
#if OPTRUTH_HAS_VECTOR_ARRAYS
  const hn::ScalableTag<Key> d;
  constexpr std::int64_t kLanes = HWY_LANES(Key);
  singles %= kLanes;
#endif
  // Each key is written at both ends of the gap, and stays at one.
  for (std::int64_t i = 0; i < singles; ++i) {
    const Key key = range.keys[i];
    const std::int64_t is_low = key < pivot ? 1 : 0;
    *low = high[-1] = key;
    low += is_low;
    high += is_low - 1;
  }
#if OPTRUTH_HAS_VECTOR_ARRAYS
  const auto pivots = hn::Set(d, pivot);
  for (std::int64_t i = singles; i < range.count; i += kLanes) {
    const auto keys = hn::LoadU(d, range.keys + i);
    const auto is_low = hn::Lt(keys, pivots);
    const std::size_t lows = hn::CountTrue(d, is_low);
    const auto parted = masked_first<true>(keys, is_low);
    // A store that straddles two lines is slow to fetch them itself.
    prefetch_line(low + 4 * kLanes);
    prefetch_line(high - 5 * kLanes);
    hn::StoreU(parted, d, low);
    hn::StoreU(parted, d, high - kLanes);
    low += lows;
    high -= kLanes - lows;
  }
#endif
  return low - range.spare;
}

#if OPTRUTH_HAS_VECTOR_ARRAYS

template <class Key>
using Keys = hn::Vec<hn::ScalableTag<Key>>;

// Lanes past the keys hold the largest one.
template <class Key, int kVectors>
HWY_NOINLINE HWY_FLATTEN void sort_in_registers(const Key* from, Key* to, std::int64_t count) {
  constexpr std::int64_t kLanes = HWY_LANES(Key);
  if constexpr (kVectors > 1) {
    if (count <= kVectors / 2 * kLanes)
      return sort_in_registers<Key, kVectors / 2>(from, to, count);
  }
  const hn::ScalableTag<Key> d;
  // Where a masked load or store touches its other lanes too, they must be ours.
  if (HWY_MEM_OPS_MIGHT_FAULT && count != kVectors * kLanes) {
    std::array<Key, kVectors * kLanes> padded;
    padded.fill(std::numeric_limits<Key>::max());
    std::copy_n(from, count, padded.begin());
    sort_in_registers<Key, kVectors>(padded.data(), padded.data(), kVectors * kLanes);
    std::copy_n(padded.begin(), count, to);
    return;
  }
  const auto held = [&](int i) {
    return hn::Lt(hn::Iota(d, 0), hn::Set(d, static_cast<Key>(count - i * kLanes)));
  };
  Keys<Key> v[kVectors];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
  for (int i = 0; i < kVectors; ++i) {
    v[i] = i < kVectors / 2 ? hn::LoadU(d, from + i * kLanes)
                            : hn::IfThenElse(held(i), hn::MaskedLoad(held(i), d, from + i * kLanes),
                                             hn::Set(d, std::numeric_limits<Key>::max()));
  }
  sort_vectors<kVectors>(v);
#pragma GCC unroll 16
  for (int i = 0; i < kVectors; ++i) {
    if (i < kVectors / 2 || (i + 1) * kLanes <= count) {
      hn::StoreU(v[i], d, to + i * kLanes);
    } else {
      hn::BlendedStore(v[i], held(i), d, to + i * kLanes);
    }
  }
}

template <class Key>
HWY_INLINE Key median_of_sample(KeyRange<Key> range) {
  const auto median = [](Key a, Key b, Key c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
  };
  const auto of_three = [&, step = range.count / 9](int first) {
    return median(range.keys[first * step], range.keys[(first + 3) * step],
                  range.keys[(first + 6) * step]);
  };
  return median(of_three(0), of_three(1), of_three(2));
}

template <class Key>
void quicksort(KeyRange<Key> range, int levels) {
  // Half of the registers.
  constexpr int kVectors = sizeof(Keys<Key>) == 64 ? 16 : 8;
  for (; range.count > kVectors * std::int64_t{HWY_LANES(Key)}; --levels) {
    if (levels == 0) return sort_plainly(range);
    const Key pivot = median_of_sample(range);
    std::int64_t split = partition(range, pivot);
    if (split > 0) {
      quicksort(range.before(split), levels - 1);
    } else {
      // The pivot is the least key, so its copies come first.
      split =
          pivot == std::numeric_limits<Key>::max() ? range.count : partition<Key>(range, pivot + 1);
      if (!range.ends_in_spare) std::fill_n(range.keys, split, pivot);
    }
    range = range.from(split);
  }
  sort_in_registers<Key, kVectors>(range.keys, range.ends_in_spare ? range.spare : range.keys,
                                   range.count);
}

template <class Key>
void sort(KeyRange<Key> range) {
  quicksort(range, 3 * std::bit_width(static_cast<std::uint64_t>(range.count)));
}

#else

template <class Key>
void sort(KeyRange<Key> range) {
  sort_plainly(range);
}

#endif

SortLoops<std::int32_t> narrow_loops() { return {sort<std::int32_t>, partition<std::int32_t>}; }
SortLoops<std::int64_t> wide_loops() { return {sort<std::int64_t>, partition<std::int64_t>}; }

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(narrow_loops);
HWY_EXPORT(wide_loops);

template <>
SortLoops<std::int32_t> sort_loops() {
  return HWY_DYNAMIC_DISPATCH(narrow_loops)();
}

template <>
SortLoops<std::int64_t> sort_loops() {
  return HWY_DYNAMIC_DISPATCH(wide_loops)();
}

}  // namespace optruth::cpu
#endif
