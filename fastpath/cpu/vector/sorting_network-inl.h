// A bitonic network on some vectors of keys. While it runs, the keys count down the columns: key
// number lane * kVectors + i lies in vector i. Most stages then compare whole vectors, and need no
// shuffle. Highway compiles this once for each target.

#if defined(OPTRUTH_SORTING_NETWORK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPTRUTH_SORTING_NETWORK_INL_H
#undef OPTRUTH_SORTING_NETWORK_INL_H
#else
#define OPTRUTH_SORTING_NETWORK_INL_H
#endif

#include <utility>

#include "fastpath/cpu/vector/lanes-inl.h"

#if OPTRUTH_HAS_VECTOR_ARRAYS
HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {

template <class V>
constexpr int kLanesOf = sizeof(V) / sizeof(hn::TFromV<V>);

// Lane i of the result is lane kPick(i, lanes) of `a` and `b`, laid end to end. The compiler knows
// the cheapest instruction for each constant shuffle.
template <int kPick(int, int), class V, int... kLane>
HWY_INLINE V shuffled(V a, V b, std::integer_sequence<int, kLane...> /*lanes*/) {
  using Lanes [[gnu::vector_size(sizeof(V))]] = hn::TFromV<V>;
  return V{reinterpret_cast<decltype(a.raw)>(
      __builtin_shufflevector(reinterpret_cast<Lanes>(a.raw), reinterpret_cast<Lanes>(b.raw),
                              kPick(kLane, kLanesOf<V>)...))};
}

template <int kPick(int, int), class V>
HWY_INLINE V shuffled(V a, V b) {
  return shuffled<kPick>(a, b, std::make_integer_sequence<int, kLanesOf<V>>());
}

// A lane's partner is the one whose number differs from its own in the bits of kFlipped.
template <int kFlipped>
constexpr int partner(int lane, int /*lanes*/) {
  return lane ^ kFlipped;
}

// From the first vector for the earlier of two partners, and from the second for the later.
template <int kFlipped>
constexpr int by_place(int lane, int lanes) {
  return lane < (lane ^ kFlipped) ? lane : lane + lanes;
}

template <int kHalf>
constexpr int zipped(int lane, int lanes) {
  return kHalf * lanes / 2 + lane / 2 + lane % 2 * lanes;
}

template <int kFlipped, class V>
HWY_INLINE V order_lanes(V keys) {
  const V others = shuffled<partner<kFlipped>>(keys, keys);
  return shuffled<by_place<kFlipped>>(hn::Min(keys, others), hn::Max(keys, others));
}

// Orders each lane of one vector with its partner in the other.
template <int kFlipped, class V>
HWY_INLINE void order_crosswise(V& a, V& b) {
  const V others = shuffled<partner<kFlipped>>(b, b);
  const V lower = hn::Min(a, others);
  const V upper = hn::Max(a, others);
  const V rest = shuffled<by_place<kFlipped>>(upper, lower);
  a = shuffled<by_place<kFlipped>>(lower, upper);
  b = shuffled<partner<kFlipped>>(rest, rest);
}

template <int kRun, class V>
HWY_INLINE V merge_lanes(V keys) {
  if constexpr (kRun > 1) return merge_lanes<kRun / 2>(order_lanes<kRun / 2>(keys));
  return keys;
}

// Sorts each column, which is bitonic.
template <int kVectors, class V>
HWY_INLINE void merge_columns(V* v) {
  if constexpr (kVectors > 1) {
    constexpr int kHalf = kVectors / 2;
#pragma GCC unroll 16
    for (int i = 0; i < kHalf; ++i)
      v[i + kHalf] = hn::Max(std::exchange(v[i], hn::Min(v[i], v[i + kHalf])), v[i + kHalf]);
    merge_columns<kHalf>(v);
    merge_columns<kHalf>(v + kHalf);
  }
}

// Sorts the keys of each run of kRun columns.
template <int kVectors, int kRun, class V>
HWY_INLINE void sort_columns(V* v) {
  constexpr int kHalf = kVectors / 2;
  if constexpr (kRun > 1) {
    sort_columns<kVectors, kRun / 2>(v);
    if constexpr (kVectors == 1) v[0] = order_lanes<kRun - 1>(v[0]);
#pragma GCC unroll 16
    for (int i = 0; i < kHalf; ++i) order_crosswise<kRun - 1>(v[i], v[kVectors - 1 - i]);
#pragma GCC unroll 16
    for (int i = 0; i < kVectors; ++i) v[i] = merge_lanes<kRun / 2>(v[i]);
  } else if constexpr (kVectors > 1) {
    sort_columns<kHalf, 1>(v);
    sort_columns<kHalf, 1>(v + kHalf);
    // An ascending half and a descending one are bitonic.
#pragma GCC unroll 16
    for (int i = 0; i < kHalf / 2; ++i) std::swap(v[kHalf + i], v[kVectors - 1 - i]);
  }
  merge_columns<kVectors>(v);
}

// Leaves the keys in order along the vectors, as they would lie in memory.
template <int kVectors, class V>
HWY_INLINE void sort_vectors(V* v) {
  sort_columns<kVectors, kLanesOf<V>>(v);
#pragma GCC unroll 4
  for (int done = 1; done < kVectors; done *= 2) {
    V before[kVectors];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
    for (int i = 0; i < kVectors; ++i) before[i] = v[i];
#pragma GCC unroll 16
    for (int i = 0; i < kVectors / 2; ++i) {
      v[2 * i] = shuffled<zipped<0>>(before[i], before[i + kVectors / 2]);
      v[2 * i + 1] = shuffled<zipped<1>>(before[i], before[i + kVectors / 2]);
    }
  }
}

}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
