#include "fastpath/cpu/pick.h"
#include "fastpath/common/combiners.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/pick.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTORS

constexpr int kAnyStride = 0;

template <class Element, int kStride, class D, class Starts>
HWY_INLINE hn::Vec<D> load_strided(D d, const typename Element::Stored* from, Starts starts) {
  if constexpr (kStride == kAnyStride) {
    return hn::GatherIndex(d, from, starts);
  } else if constexpr (kStride == 1) {
    return load<Element>(d, from);
  } else {
    // The second load starts one early, so as not to read past the last wanted element.
    const auto high = hn::Reverse2(d, load<Element>(d, from + hn::Lanes(d) - 1));
    return hn::ConcatEven(d, high, load<Element>(d, from));
  }
}

// One lane for each window. The last vector may redo windows of the one before it, and scanning
// the same taps again from their pick gives that pick again.
template <class Element, Direction kSelect, int kStride, class D>
HWY_INLINE void pick_with(D d, const Scan& scan) {
  const hn::RebindToSigned<D> di;
  const hn::Half<decltype(di)> half;
  const hn::Repartition<std::int64_t, D> wide;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  const auto* const operand = reinterpret_cast<const typename Element::Stored*>(scan.operand);
  const std::int64_t stride = kStride == kAnyStride ? scan.stride : kStride;
  const auto lane_starts = hn::Mul(hn::Iota(di, 0), hn::Set(di, static_cast<std::int32_t>(stride)));
  for (std::int64_t next = 0; next < scan.windows; next += lanes) {
    const std::int64_t i = std::min(next, scan.windows - lanes);
    const auto* const start = operand + i * stride;
    auto best = load_strided<Element, kStride>(d, start + scan.taps[0], lane_starts);
    auto pick = hn::Set(di, static_cast<std::int32_t>(scan.taps[0]));
    if (scan.resumes) {
      std::array<typename Element::Stored, HWY_LANES(float)> values;
      std::array<std::int32_t, HWY_LANES(float)> taps;
      for (std::int64_t lane = 0; lane < lanes; ++lane) {
        values[lane] = operand[scan.picks[i + lane]];
        taps[lane] = static_cast<std::int32_t>(scan.picks[i + lane] - (i + lane) * stride);
      }
      best = load<Element>(d, values.data());
      pick = hn::LoadU(di, taps.data());
    }
    for (const std::int64_t tap : scan.taps.subspan(scan.resumes ? 0 : 1)) {
      const auto candidate = load_strided<Element, kStride>(d, start + tap, lane_starts);
      const auto keep = holds<kSelect>(best, candidate);
      best = hn::IfThenElse(keep, best, candidate);
      pick = hn::IfThenElse(hn::RebindMask(di, keep), pick,
                            hn::Set(di, static_cast<std::int32_t>(tap)));
    }
    pick = hn::Add(pick, hn::Add(lane_starts, hn::Set(di, static_cast<std::int32_t>(i * stride))));
    hn::StoreU(hn::PromoteTo(wide, hn::LowerHalf(half, pick)), wide, scan.picks + i);
    hn::StoreU(hn::PromoteTo(wide, hn::UpperHalf(half, pick)), wide, scan.picks + i + lanes / 2);
  }
}

template <class Element, Direction kSelect, int kStride>
void pick_windows(const Scan& scan) {
  using Value = fast::ValueOf<Element>;
  const hn::ScalableTag<Value> full;
  if (scan.windows >= static_cast<std::int64_t>(hn::Lanes(full))) {
    pick_with<Element, kSelect, kStride>(full, scan);
  } else {
    pick_with<Element, kSelect, kStride>(hn::CappedTag<Value, kFewestVectorWindows>(), scan);
  }
}

template <class Element>
PickWindows kernel_for(Direction select, std::int64_t stride) {
  using enum Direction;
  return fast::with_constant<ge, gt, le, lt>(select, [&](auto constant) -> PickWindows {
    if (stride > 2) {
      if constexpr (sizeof(typename Element::Stored) == 4)
        return pick_windows<Element, constant(), kAnyStride>;
      return nullptr;
    }
    return stride == 1 ? pick_windows<Element, constant(), 1>
                       : pick_windows<Element, constant(), 2>;
  });
}

PickWindows pick_kernel(DType dtype, Direction select, std::int64_t stride) {
  if (dtype == DType::f32) return kernel_for<fast::Native<float>>(select, stride);
  if (dtype == DType::s32) return kernel_for<fast::Native<std::int32_t>>(select, stride);
  if (dtype == DType::bf16) return kernel_for<fast::BFloat16>(select, stride);
  return dtype == DType::f16 ? kernel_for<fast::Float16>(select, stride) : nullptr;
}

template <Direction kSelect>
void route_sums(const Routing& given) {
  const hn::CappedTag<float, Routing::kFewestWindows> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  const auto [operand_bytes, source_bytes, out_bytes, windows, taps] = given;
  for (std::int64_t next = 0; next < windows; next += lanes) {
    const std::int64_t first = std::min(next, windows - lanes);
    const float* const operand = reinterpret_cast<const float*>(operand_bytes) + first;
    float* const out = reinterpret_cast<float*>(out_bytes) + first;
    // Taps are numbered in floats, so that one kind of mask serves.
    const auto one = hn::Set(d, 1.0F);
    auto number = hn::Zero(d);
    auto pick = number;
    auto best = hn::LoadU(d, operand + taps[0]);
    for (const std::int64_t tap : taps.subspan(1)) {
      const auto candidate = hn::LoadU(d, operand + tap);
      const auto keep = holds<kSelect>(best, candidate);
      number = hn::Add(number, one);
      best = hn::IfThenElse(keep, best, candidate);
      pick = hn::IfThenElse(keep, pick, number);
    }
    // The windows that the vector before has had pick no tap.
    pick = hn::IfThenElse(hn::FirstN(d, next - first), hn::Neg(one), pick);
    const auto sources = hn::LoadU(d, reinterpret_cast<const float*>(source_bytes) + first);
    for (const std::int64_t tap : taps) {
      const auto before = hn::LoadU(d, out + tap);
      hn::StoreU(hn::IfThenElse(hn::Eq(pick, hn::Zero(d)),
                                combine<Combiner::add>(d, before, sources), before),
                 d, out + tap);
      pick = hn::Sub(pick, one);
    }
  }
}

RouteSources pick_router(Direction select) {
  using enum Direction;
  return fast::with_constant<ge, gt, le, lt>(
      select, [](auto constant) -> RouteSources { return route_sums<constant()>; });
}

#else

RouteSources pick_router(Direction /*select*/) { return nullptr; }

PickWindows pick_kernel(DType /*dtype*/, Direction /*select*/, std::int64_t /*stride*/) {
  return nullptr;
}

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_kernel);
HWY_EXPORT(pick_router);

RouteSources route_kernel(DType dtype, Direction select, Combiner combiner) {
  if (dtype != DType::f32 || combiner != Combiner::add) return nullptr;
  return HWY_DYNAMIC_DISPATCH(pick_router)(select);
}

PickWindows vector_pick_kernel(DType dtype, Direction select, std::int64_t stride) {
  return HWY_DYNAMIC_DISPATCH(pick_kernel)(dtype, select, stride);
}

}  // namespace optruth::cpu
#endif
