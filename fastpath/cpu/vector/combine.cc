#include "fastpath/cpu/combine.h"
#include "fastpath/combiners.h"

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
  HWY_INLINE std::size_t vectors(D d, Stored* to, const Stored* from, std::size_t i) const {
    for (; i + hn::Lanes(d) <= width; i += hn::Lanes(d)) {
      store<Element>(d, combine<kCombiner>(d, load<Element>(d, to + i), load<Element>(d, from + i)),
                     to + i);
    }
    return i;
  }

  void operator()(std::byte* to_bytes, const std::byte* from_bytes) const {
    auto* const to = reinterpret_cast<Stored*>(to_bytes);
    const auto* const from = reinterpret_cast<const Stored*>(from_bytes);
    std::size_t i = vectors(hn::ScalableTag<Value>(), to, from, 0);
    i = vectors(hn::CappedTag<Value, 16 / sizeof(Value)>(), to, from, i);
    for (; i < width; ++i) to[i] = fast::combine<kCombiner>(Element(), to[i], from[i]);
  }

  std::size_t width;
};

template <class Element, Combiner kCombiner>
HWY_FLATTEN void combine_runs(const Runs& runs) {
  for_each_run(runs, sizeof(typename Element::Stored),
               CombineRun<Element, kCombiner>{static_cast<std::size_t>(runs.width)});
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
