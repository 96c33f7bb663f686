#include "fastpath/cpu/combine.h"
#include "fastpath/common/combiners.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/combine.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTORS

template <class Element, Combiner kCombiner>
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

  // At most one.
  template <class D>
  HWY_INLINE std::size_t vector(D d, Stored* to, const Stored* from, std::size_t i) const {
    if (i + hn::Lanes(d) > width) return i;
    return i + vectors(d, to + i, from + i, 0, hn::Lanes(d));
  }

  HWY_INLINE void finish(Run run, std::size_t i) const {
    auto* const to = reinterpret_cast<Stored*>(run.to);
    const auto* const from = reinterpret_cast<const Stored*>(run.from);
    i = vectors(hn::ScalableTag<Value>(), to, from, i, width);
    if constexpr (HWY_MAX_BYTES > 32)
      i = vector(hn::CappedTag<Value, 32 / sizeof(Value)>(), to, from, i);
    i = vector(hn::CappedTag<Value, 16 / sizeof(Value)>(), to, from, i);
    for (; i < width; ++i) to[i] = fast::combine<kCombiner>(Element(), to[i], from[i]);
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

template <class Element, Combiner kCombiner>
HWY_FLATTEN void combine_runs(const Runs& runs) {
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
