// The element classes of elements.h, a vector at a time. Highway compiles this once for each
// target.

#if defined(OPTRUTH_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPTRUTH_LANES_INL_H
#undef OPTRUTH_LANES_INL_H
#else
#define OPTRUTH_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "fastpath/common/combiners.h"

// Without real vectors the scalar kernels are the faster ones.
#undef OPTRUTH_HAS_VECTORS
#define OPTRUTH_HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
// SVE's vectors cannot be held in arrays.
#undef OPTRUTH_HAS_VECTOR_ARRAYS
#define OPTRUTH_HAS_VECTOR_ARRAYS                                            \
  (OPTRUTH_HAS_VECTORS && !HWY_HAVE_SCALABLE && HWY_TARGET != HWY_SVE_256 && \
   HWY_TARGET != HWY_SVE2_128)

#undef OPTRUTH_HAS_AVX512
#define OPTRUTH_HAS_AVX512 (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)

#if OPTRUTH_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Element, class D, class Stored>
HWY_INLINE hn::Vec<D> widen(D d, Stored stored) {
  if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    return hn::BitCast(d, hn::ShiftLeft<16>(hn::PromoteTo(hn::RebindToUnsigned<D>(), stored)));
  } else if constexpr (std::is_same_v<Element, fast::Float16>) {
    return hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, D>(), stored));
  } else {
    return stored;
  }
}

template <class Element, class D>
HWY_INLINE hn::Vec<D> load(D d, const typename Element::Stored* from) {
  return widen<Element>(d, hn::LoadU(hn::Rebind<typename Element::Stored, D>(), from));
}

#if OPTRUTH_HAS_AVX512
// Returns an intrinsic's result, in its form for the vectors V. Highway 1.0 has none of these.
#define OPTRUTH_INTRINSIC(Result, V, name, suffix, ...)                                    \
  if constexpr (sizeof(hn::TFromV<V>) == 4) {                                              \
    if constexpr (sizeof(V) == 16) return Result{_mm_##name##_ps##suffix(__VA_ARGS__)};    \
    if constexpr (sizeof(V) == 32) return Result{_mm256_##name##_ps##suffix(__VA_ARGS__)}; \
    if constexpr (sizeof(V) == 64) return Result{_mm512_##name##_ps##suffix(__VA_ARGS__)}; \
  } else {                                                                                 \
    if constexpr (sizeof(V) == 16) return Result{_mm_##name##_pd##suffix(__VA_ARGS__)};    \
    if constexpr (sizeof(V) == 32) return Result{_mm256_##name##_pd##suffix(__VA_ARGS__)}; \
    if constexpr (sizeof(V) == 64) return Result{_mm512_##name##_pd##suffix(__VA_ARGS__)}; \
  }

template <class V, class Mask = hn::Mask<hn::DFromV<V>>>
HWY_INLINE Mask are_ordered(V a, V b) {
  OPTRUTH_INTRINSIC(Mask, V, cmp, _mask, a.raw, b.raw, _CMP_ORD_Q)
}
#endif

template <class V>
HWY_INLINE V canonical_nans() {
  return hn::Set(hn::DFromV<V>(), std::numeric_limits<hn::TFromV<V>>::quiet_NaN());
}

template <class V>
HWY_INLINE V with_canonical_nans(V values) {
  if constexpr (std::is_floating_point_v<hn::TFromV<V>>) {
    return hn::IfThenElse(hn::IsNaN(values), canonical_nans<V>(), values);
  } else {
    return values;
  }
}

template <bool kMaximum, class V>
HWY_INLINE V float_extremum(V a, V b) {
#if OPTRUTH_HAS_AVX512
  // This instruction puts -0 below +0, but passes over a NaN.
  constexpr int kPick = kMaximum ? 5 : 4;
  const auto ordered = are_ordered(a, b);
  OPTRUTH_INTRINSIC(V, V, mask_range, , canonical_nans<V>().raw, ordered.raw, a.raw, b.raw, kPick)
#else
  // Equal values differ at most in the sign of a zero.
  const V picked = kMaximum ? hn::Max(a, b) : hn::Min(a, b);
  const V tied = kMaximum ? hn::And(a, b) : hn::Or(a, b);
  return hn::IfThenElse(hn::Or(hn::IsNaN(a), hn::IsNaN(b)), canonical_nans<V>(),
                        hn::IfThenElse(hn::Eq(a, b), tied, picked));
#endif
}

// Words whose upper halves are the nearest bf16. A NaN stays one if its low bits are clear.
template <class V>
HWY_INLINE auto nearest_bf16(V floats) {
  const hn::RebindToUnsigned<hn::DFromV<V>> words;
  const auto bits = hn::BitCast(words, floats);
  const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(words, 1));
  return hn::Add(hn::Add(bits, hn::Set(words, 0x7FFF)), odd);
}

// Any NaN must be the canonical one already.
template <class Element, class D>
HWY_INLINE void store(D d, hn::Vec<D> values, typename Element::Stored* to) {
  if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    // Highway's own narrowing truncates.
    const hn::Rebind<std::uint16_t, D> d16;
    const auto rounded = hn::ShiftRight<16>(nearest_bf16(values));
    hn::StoreU(hn::DemoteTo(d16, hn::BitCast(hn::RebindToSigned<D>(), rounded)), d16, to);
  } else if constexpr (std::is_same_v<Element, fast::Float16>) {
    const hn::Rebind<std::uint16_t, D> d16;
    hn::StoreU(hn::BitCast(d16, hn::DemoteTo(hn::Rebind<hwy::float16_t, D>(), values)), d16, to);
  } else {
    hn::StoreU(values, d, to);
  }
}

template <Combiner kCombiner, class D, class V = hn::Vec<D>>
HWY_INLINE V combine(D /*d*/, V a, V b) {
  using T = hn::TFromD<D>;
  constexpr bool kFloats = std::is_floating_point_v<T>;
  V result = a;
  if constexpr (kCombiner == Combiner::add) result = hn::Add(a, b);
  if constexpr (kCombiner == Combiner::subtract) result = hn::Sub(a, b);
  if constexpr (kCombiner == Combiner::multiply) result = hn::Mul(a, b);
  if constexpr (kCombiner == Combiner::divide) result = hn::Div(a, b);
  if constexpr (kCombiner == Combiner::maximum) result = hn::Max(a, b);
  if constexpr (kCombiner == Combiner::minimum) result = hn::Min(a, b);
  if constexpr (kCombiner == Combiner::bit_and) result = hn::And(a, b);
  if constexpr (kCombiner == Combiner::bit_or) result = hn::Or(a, b);
  if constexpr (kCombiner == Combiner::bit_xor) result = hn::Xor(a, b);
  if constexpr (kFloats && fast::is_extremum(kCombiner)) {
    return float_extremum < kCombiner == Combiner::maximum > (a, b);
  } else {
    return with_canonical_nans(result);
  }
}

template <Direction kDirection, class V>
HWY_INLINE auto holds(V a, V b) {
  if constexpr (kDirection == Direction::eq) {
    return hn::Eq(a, b);
  } else if constexpr (kDirection == Direction::ne) {
    return hn::Not(hn::Eq(a, b));
  } else if constexpr (kDirection == Direction::gt) {
    return hn::Gt(a, b);
  } else if constexpr (kDirection == Direction::lt) {
    return hn::Gt(b, a);
  } else if constexpr (kDirection == Direction::le) {
    return holds<Direction::ge>(b, a);
  } else if constexpr (std::is_floating_point_v<hn::TFromV<V>>) {
    return hn::Ge(a, b);
  } else {
    return hn::Not(hn::Gt(b, a));
  }
}

}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
