// The loops of combine_scalars.h that gain from vector instructions.
#include "fastpath/cpu/combine_scalars.h"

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
  if (dtype == DType::f16) return loop_among_widths<fast::Float16, add, 1, 2, 3, 4, 8>(width);
  return dtype == DType::bf16 ? loop_among_widths<fast::BFloat16, add, 2, 3, 4, 8>(width)
                              : ScalarLoops{};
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
