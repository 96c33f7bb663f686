// Combining one run of elements with another, in memory. Highway compiles this once for each
// target.

#if defined(OPTRUTH_COMBINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPTRUTH_COMBINE_INL_H
#undef OPTRUTH_COMBINE_INL_H
#else
#define OPTRUTH_COMBINE_INL_H
#endif

#include <bit>
#include <cstring>

#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/vector/lanes-inl.h"

#if OPTRUTH_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {

// A 16-bit float that stays in its lane: any that is only compared, or a bf16 that is added.
template <class Half>
struct HalfBits {
  using Stored = std::int16_t;
  static Stored load(Stored x) { return x; }

  // As integers, two negative floats are in the opposite order, and any other pair in the right
  // one.
  template <bool kMaximum, class V>
  static HWY_INLINE V extremum(V a, V b) {
    const hn::DFromV<V> d;
    const auto are_negative = hn::Lt(hn::And(a, b), hn::Zero(d));
    const V picked = kMaximum ? hn::IfThenElse(are_negative, hn::Min(a, b), hn::Max(a, b))
                              : hn::IfThenElse(are_negative, hn::Max(a, b), hn::Min(a, b));
    const V magnitude = hn::Set(d, 0x7FFF);
    const V larger = hn::Max(hn::And(a, magnitude), hn::And(b, magnitude));
    return hn::IfThenElse(hn::Gt(larger, hn::Set(d, Half::kInfinity)), hn::Set(d, Half::kNan),
                          picked);
  }

  // Each half of a word is a float's upper half, once the other is cleared.
  template <class V>
  static HWY_INLINE V sum(V a, V b) {
    const hn::DFromV<V> d;
    if constexpr (hn::MaxLanes(d) == 1) {
      const std::uint16_t x = hn::GetLane(a);
      const std::uint16_t y = hn::GetLane(b);
      return hn::Set(d, static_cast<Stored>(fast::combine<Combiner::add>(Half(), x, y)));
    } else {
      const hn::Repartition<std::uint32_t, decltype(d)> words;
      const hn::Repartition<float, decltype(d)> floats;
      const auto upper = hn::Set(words, 0xFFFF0000);
      const auto rounded_sum = [&](auto x, auto y) {
        return nearest_bf16(hn::Add(hn::BitCast(floats, x), hn::BitCast(floats, y)));
      };
      const auto x = hn::BitCast(words, a);
      const auto y = hn::BitCast(words, b);
      const auto high = rounded_sum(hn::And(x, upper), hn::And(y, upper));
      const auto low = rounded_sum(hn::ShiftLeft<16>(x), hn::ShiftLeft<16>(y));
      const V sums = hn::BitCast(d, hn::OrAnd(hn::ShiftRight<16>(low), high, upper));
      return hn::IfThenElse(hn::Gt(hn::And(sums, hn::Set(d, 0x7FFF)), hn::Set(d, Half::kInfinity)),
                            hn::Set(d, Half::kNan), sums);
    }
  }
};

template <class Element>
constexpr bool kIsHalfBits = false;
template <class Half>
constexpr bool kIsHalfBits<HalfBits<Half>> = true;

// kWidth is that of the runs, or 0 if it is not known when compiling.
template <class Element, Combiner kCombiner, std::size_t kWidth = 0>
struct CombineRun {
  using Stored = typename Element::Stored;
  using Value = fast::ValueOf<Element>;

  // Returns where whole vectors ran out.
  template <class D>
  HWY_INLINE std::size_t vectors(D d, Stored* to, const Stored* from, std::size_t i,
                                 std::size_t end) const {
    for (; i + hn::Lanes(d) <= end; i += hn::Lanes(d)) {
      const auto current = load<Element>(d, to + i);
      const auto update = load<Element>(d, from + i);
      if constexpr (kIsHalfBits<Element> && kCombiner == Combiner::add) {
        store<Element>(d, Element::sum(current, update), to + i);
      } else if constexpr (kIsHalfBits<Element>) {
        store<Element>(
            d, Element::template extremum < kCombiner == Combiner::maximum > (current, update),
            to + i);
      } else {
        store<Element>(d, combine<kCombiner>(d, current, update), to + i);
      }
    }
    return i;
  }

  // At most one vector of each size, from kLanes down. They do not overlap, so that a row which was
  // just written is loaded as it was stored, without a stall.
  template <std::size_t kLanes>
  HWY_INLINE void pieces(Stored* to, const Stored* from, std::size_t left) const {
    const hn::CappedTag<Value, kLanes> d;
    if ((left & kLanes) != 0) vectors(d, to, from, 0, kLanes);
    if constexpr (kLanes > 1)
      pieces<kLanes / 2>(to + (left & kLanes), from + (left & kLanes), left);
  }

  // Converting is most of the work, so the pieces share a vector.
  HWY_INLINE void three_halves(Stored* to, const Stored* from) const {
    const hn::CappedTag<Value, 4> d;
    const auto padded = [](const Stored* row) {
      std::uint32_t pair = 0;
      std::memcpy(&pair, row, sizeof(pair));
      return std::bit_cast<std::array<Stored, 4>>(pair | std::uint64_t{row[2]} << 32);
    };
    std::array<Stored, 4> sums = padded(to);
    vectors(d, sums.data(), padded(from).data(), 0, 4);
    const auto bits = std::bit_cast<std::uint64_t>(sums);
    std::memcpy(to, &bits, 2 * sizeof(Stored));
    to[2] = static_cast<Stored>(bits >> 32);
  }

  HWY_INLINE void finish(Run run, std::size_t i) const {
    auto* const to = reinterpret_cast<Stored*>(run.to);
    const auto* const from = reinterpret_cast<const Stored*>(run.from);
    if constexpr (kWidth == 3 && sizeof(Stored) < sizeof(Value)) {
      three_halves(to, from);
    } else if constexpr (kWidth == 1 && std::is_same_v<Element, fast::BFloat16>) {
      // Its rounding is quicker in an integer register.
      *to = fast::combine<kCombiner>(Element(), *to, *from);
    } else if constexpr (kWidth > 0) {
      pieces<std::bit_floor(kWidth)>(to, from, kWidth);
    } else {
      constexpr std::size_t kMostLanes =
          std::min<std::size_t>(HWY_MAX_BYTES, kCacheLine) / sizeof(Value);
      const hn::CappedTag<Value, kMostLanes> d;
      for (; i + 4 * kMostLanes <= width; i += 4 * kMostLanes) {
#pragma GCC unroll 4
        for (std::size_t j = 0; j < 4; ++j)
          vectors(d, to + i + j * kMostLanes, from + i + j * kMostLanes, 0, kMostLanes);
      }
      i = vectors(d, to, from, i, width);
      if (i < width) pieces<kMostLanes / 2>(to + i, from + i, width - i);
    }
  }

  void operator()(std::byte* to, const std::byte* from) const { finish({to, from}, 0); }

  void operator()(Run run, Run later, Level level) const {
    constexpr std::size_t kLine = kCacheLine / sizeof(Stored);
    const auto fetch = [&](std::size_t i) {
      prefetch_line(later.to + i * sizeof(Stored), level);
      prefetch_line(later.from + i * sizeof(Stored), level);
    };
    std::size_t i = 0;
    for (; i + kLine <= width; i += kLine) {
      fetch(i);
      vectors(hn::CappedTag<Value, kLine>(), reinterpret_cast<Stored*>(run.to) + i,
              reinterpret_cast<const Stored*>(run.from) + i, 0, kLine);
    }
    fetch(std::min(i, width - 1));
    fetch(width - 1);
    finish(run, i);
  }

  std::size_t width;
};

}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
