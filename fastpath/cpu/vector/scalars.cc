// The loops of combine_scalars.h that gain from vector instructions.
#include "fastpath/cpu/combine_scalars.h"

#include "fastpath/cpu/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/scalars.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/combine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTORS

template <class Element, Combiner kCombiner, std::size_t kWidth>
struct CombineRow {
  using Row = std::array<typename Element::Stored, kWidth>;

  void operator()(Row& current, const Row& update) const {
    CombineRun<Element, kCombiner, kWidth>{kWidth}(reinterpret_cast<std::byte*>(&current),
                                                   reinterpret_cast<const std::byte*>(&update));
  }

  static HWY_FLATTEN void on_list(const Scalars& list) {
    for_each_update<Row, kWidth <= 2 ? 8 : 4>(list, CombineRow());
  }
  static HWY_FLATTEN void on_columns(const Columns& columns) {
    for_each_column_update<Row>(columns, CombineRow());
  }
};

#if OPTRUTH_HAS_VECTOR_ARRAYS
// A sum of single halves never leaves its vector register, and leaves a NaN any bits. It stays a
// NaN, so it can be given the canonical ones afterwards, where the total of all the sums shows one.
template <class Half>
class HalfSums {
 public:
  static HWY_FLATTEN void on_list(const Scalars& list) {
    HalfSums sums;
    alignas(kCacheLine) std::array<float, kBlock> widened;
    for_each_block({0, list.count}, kBlock, [&](Range block) {
      widen_all(widened.data(), reinterpret_cast<const Stored*>(list.updates) + block.begin,
                block.size());
      Scalars some = list;
      some.slots += block.begin;
      some.updates = reinterpret_cast<const std::byte*>(widened.data());
      some.count = block.size();
      some.next_updates += block.begin * sizeof(Stored);
      some.next_indices += block.begin * list.index_bytes;
      for_each_update<Stored, 8, float>(some, [&](Stored& current, const float& update) {
        sums.add(current, hn::Set(kFloats, update));
      });
    });
    if (sums.met_nan()) for_each_update<Stored, 1>(list, settle);
  }

  static HWY_FLATTEN void on_columns(const Columns& columns) {
    HalfSums sums;
    for_each_column_update<Stored>(columns, [&](Stored& current, const Stored& update) {
      sums.add(current, in_lane(update));
    });
    Columns all = columns;
    if (sums.met_nan()) take_planes<Stored, 1, false>(all, settle);
  }

 private:
  using Stored = std::uint16_t;
  using Floats = hn::Full128<float>;
  static constexpr Floats kFloats{};
  static constexpr hn::Full128<Stored> kHalves{};
  static constexpr bool kIsBrain = std::is_same_v<Half, fast::BFloat16>;

  HWY_INLINE HalfSums() : total_(hn::Zero(kFloats)), other_total_(total_) {}

  static HWY_INLINE void widen_all(float* to, const Stored* from, std::int64_t count) {
    const hn::CappedTag<float, 8> d;
    const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
    std::int64_t i = 0;
    for (; i + lanes <= count; i += lanes) hn::Store(load<Half>(d, from + i), d, to + i);
    for (; i < count; ++i) to[i] = hn::GetLane(in_lane(from[i]));
  }

  static HWY_INLINE hn::Vec<Floats> in_lane(Stored bits) {
    const auto halves = hn::InsertLane(hn::Zero(kHalves), kIsBrain ? 1 : 0, bits);
    if constexpr (kIsBrain) {
      return hn::BitCast(kFloats, halves);
    } else {
      return widen<Half>(kFloats, hn::LowerHalf(halves));
    }
  }

  HWY_INLINE void add(Stored& current, hn::Vec<Floats> update) {
    const auto sum = hn::Add(in_lane(current), update);
    // Two totals take turns, so that neither waits for its last addition.
    total_ = std::exchange(other_total_, hn::Add(total_, sum));
    if constexpr (kIsBrain) {
      current = hn::ExtractLane(hn::BitCast(kHalves, nearest_bf16(sum)), 1);
    } else {
      const auto narrow = hn::DemoteTo(hn::Full64<hwy::float16_t>(), sum);
      current = hn::GetLane(hn::BitCast(hn::Full64<Stored>(), narrow));
    }
  }

  HWY_INLINE bool met_nan() const { return std::isnan(hn::GetLane(hn::Add(total_, other_total_))); }

  static void settle(Stored& current, const Stored& /*update*/) {
    if ((current & 0x7FFF) > Half::kInfinity) current = Half::kNan;
  }

  hn::Vec<Floats> total_;
  hn::Vec<Floats> other_total_;
};
#endif

template <class Element, Combiner kCombiner, std::int64_t... kWidths>
ScalarLoops loop_among_widths(std::int64_t width) {
  return fast::with_constant<kWidths...>(width, [](auto constant) {
    using Combine = CombineRow<Element, kCombiner, constant()>;
    ScalarLoops loops{Combine::on_list};
    if constexpr (constant() == 1) loops.columns = Combine::on_columns;
    return loops;
  });
}

template <class Element>
ScalarLoops single_picks(Combiner combiner, std::int64_t width) {
  using enum Combiner;
  return combiner == maximum ? loop_among_widths<Element, maximum, 1>(width)
                             : loop_among_widths<Element, minimum, 1>(width);
}

template <class Half>
ScalarLoops half_sums(std::int64_t width) {
#if OPTRUTH_HAS_VECTOR_ARRAYS
  if (width == 1) return {HalfSums<Half>::on_list, HalfSums<Half>::on_columns};
#else
  if (width == 1) return loop_among_widths<Half, Combiner::add, 1>(width);
#endif
  return loop_among_widths<Half, Combiner::add, 2, 3, 4, 8>(width);
}

ScalarLoops pick_loop(DType dtype, Combiner combiner, std::int64_t width) {
  using enum Combiner;
  using Float = fast::Native<float>;
  if (dtype == DType::f32) {
    if (combiner == maximum) return loop_among_widths<Float, maximum, 1, 2, 3, 4, 8>(width);
    if (combiner == minimum) return loop_among_widths<Float, minimum, 1, 2, 3, 4, 8>(width);
    // A lone sum is ready sooner if a branch looks for its NaN.
    if (combiner == add) return loop_among_widths<Float, add, 2, 3, 4, 5, 6, 7, 8>(width);
  }
  if (dtype == DType::f16 && fast::is_extremum(combiner))
    return single_picks<HalfBits<fast::Float16>>(combiner, width);
  if (dtype == DType::bf16 && fast::is_extremum(combiner))
    return single_picks<HalfBits<fast::BFloat16>>(combiner, width);
  if (dtype == DType::f64 && fast::is_extremum(combiner))
    return single_picks<fast::Native<double>>(combiner, width);
  if (combiner != add) return {};
  if (dtype == DType::s32 || dtype == DType::u32)
    return loop_among_widths<fast::Native<std::uint32_t>, add, 2, 3, 4, 8>(width);
  if (dtype == DType::f16) return half_sums<fast::Float16>(width);
  return dtype == DType::bf16 ? half_sums<fast::BFloat16>(width) : ScalarLoops{};
}

#else

ScalarLoops pick_loop(DType /*dtype*/, Combiner /*combiner*/, std::int64_t /*width*/) { return {}; }

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

ScalarLoops vector_scalar_loops(DType dtype, Combiner combiner, std::int64_t width) {
  return HWY_DYNAMIC_DISPATCH(pick_loop)(dtype, combiner, width);
}

}  // namespace optruth::cpu
#endif
