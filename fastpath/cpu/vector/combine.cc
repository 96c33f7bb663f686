#include "fastpath/cpu/combine.h"

#include <bit>
#include <cstring>

#include "fastpath/common/combiners.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/combine.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTORS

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
      store<Element>(d, combine<kCombiner>(d, load<Element>(d, to + i), load<Element>(d, from + i)),
                     to + i);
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
    if constexpr (kWidth == 3 && sizeof(Stored) == 2) {
      three_halves(to, from);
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

  void operator()(Run run, Run later) const {
    constexpr std::size_t kLine = kCacheLine / sizeof(Stored);
    const auto fetch = [&](std::size_t i) {
      __builtin_prefetch(later.to + i * sizeof(Stored));
      __builtin_prefetch(later.from + i * sizeof(Stored));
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

template <class Element, Combiner kCombiner, std::size_t kWidth>
HWY_NOINLINE HWY_FLATTEN void combine_narrow_runs(const Runs& given) {
  Runs runs = given;
  runs.width = kWidth;
  for_each_run(runs, sizeof(typename Element::Stored),
               CombineRun<Element, kCombiner, kWidth>{kWidth});
}

template <class Element, Combiner kCombiner, std::size_t... kWidths>
HWY_INLINE bool combines_as_narrow(const Runs& runs) {
  return (
      (runs.width == kWidths && (combine_narrow_runs<Element, kCombiner, kWidths>(runs), true)) ||
      ...);
}

template <class Element, Combiner kCombiner>
HWY_FLATTEN void combine_runs(const Runs& runs) {
  // The commonest arithmetic gets a loop for each narrow width, where counting costs the most.
  using Value = fast::ValueOf<Element>;
  if constexpr ((kCombiner == Combiner::add && sizeof(Value) >= 4) ||
                (fast::is_extremum(kCombiner) && std::is_same_v<Element, fast::Native<float>>)) {
    if (combines_as_narrow<Element, kCombiner, 1, 2, 3, 4, 5, 6, 7, 8, 16, 32>(runs)) return;
  }
  const CombineRun<Element, kCombiner> apply{static_cast<std::size_t>(runs.width)};
  for_each_run(runs, sizeof(typename Element::Stored), apply, apply);
}

template <class Element, Combiner... kCombiners>
CombineRuns kernel_among(Combiner combiner) {
  CombineRuns kernel = nullptr;
  ((kernel = combiner == kCombiners ? combine_runs<Element, kCombiners> : kernel), ...);
  return kernel;
}

template <class Element>
CombineRuns kernel_for(Combiner combiner) {
  using enum Combiner;
  using Value = fast::ValueOf<Element>;
  if constexpr (std::is_class_v<Value> || !std::is_default_constructible_v<Element>) {
    return nullptr;
  } else if constexpr (std::is_floating_point_v<Value>) {
    return kernel_among<Element, add, subtract, multiply, divide, maximum, minimum>(combiner);
  } else {
    if (fast::is_extremum(combiner)) return kernel_among<Element, maximum, minimum>(combiner);
    using Bits = fast::Native<std::make_unsigned_t<Value>>;
    return kernel_among<Bits, add, subtract, bit_and, bit_or, bit_xor>(combiner);
  }
}

CombineRuns pick_kernel(DType dtype, Combiner combiner) {
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    return kernel_for<Element>(combiner);
  });
}

#else

CombineRuns pick_kernel(DType /*dtype*/, Combiner /*combiner*/) { return nullptr; }

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_kernel);

CombineRuns vector_combine_kernel(DType dtype, Combiner combiner) {
  return HWY_DYNAMIC_DISPATCH(pick_kernel)(dtype, combiner);
}

}  // namespace optruth::cpu
#endif
