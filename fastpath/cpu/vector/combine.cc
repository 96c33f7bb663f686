#include "fastpath/cpu/combine.h"

#include "fastpath/common/combiners.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/combine.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/combine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTORS

// Adding bf16 in pairs saves work only where the pairs fill the vectors.
template <class Element, Combiner kCombiner>
constexpr bool kPairsUp = std::is_same_v<Element, fast::BFloat16> && kCombiner == Combiner::add;

template <class Element, Combiner kCombiner, std::size_t kWidth>
HWY_NOINLINE HWY_FLATTEN void combine_narrow_runs(const Runs& given) {
  using Lane =
      std::conditional_t<kPairsUp<Element, kCombiner> && kWidth == 32, HalfBits<Element>, Element>;
  Runs runs = given;
  runs.width = kWidth;
  for_each_run(runs, sizeof(typename Element::Stored), CombineRun<Lane, kCombiner, kWidth>{kWidth});
}

template <class Element, Combiner kCombiner, std::size_t... kWidths>
HWY_INLINE bool combines_as_narrow(const Runs& runs) {
  return (
      (runs.width == kWidths && (combine_narrow_runs<Element, kCombiner, kWidths>(runs), true)) ||
      ...);
}

template <class Element, Combiner kCombiner>
HWY_INLINE void combine_wide_runs(const Runs& runs) {
  const CombineRun<Element, kCombiner> apply{static_cast<std::size_t>(runs.width)};
  for_each_run(runs, sizeof(typename Element::Stored), apply, apply);
}

template <class Element, Combiner kCombiner>
HWY_FLATTEN void combine_runs(const Runs& runs) {
  // The commonest arithmetic gets a loop for each narrow width, where counting costs the most.
  using Value = fast::ValueOf<Element>;
  if constexpr ((kCombiner == Combiner::add && sizeof(Value) >= 4) || kIsHalfBits<Element> ||
                (fast::is_extremum(kCombiner) && std::is_same_v<Element, fast::Native<float>>)) {
    if (combines_as_narrow<Element, kCombiner, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32>(runs))
      return;
  }
  if constexpr (kPairsUp<Element, kCombiner>) {
    if (runs.width >= 64) return combine_wide_runs<HalfBits<Element>, kCombiner>(runs);
  }
  combine_wide_runs<Element, kCombiner>(runs);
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
    using Compared =
        std::conditional_t<sizeof(typename Element::Stored) == 2, HalfBits<Element>, Element>;
    if (fast::is_extremum(combiner)) return kernel_among<Compared, maximum, minimum>(combiner);
    return kernel_among<Element, add, subtract, multiply, divide>(combiner);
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
