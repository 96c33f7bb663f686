#include "fastpath/cpu/combine_scalars.h"

#include "fastpath/cpu/pointwise/functions.h"
#include "fastpath/cpu/prefetch.h"

namespace optruth::cpu {
namespace {

template <class Stored, Stored kCombine(Stored, Stored)>
[[gnu::flatten]] void combine_scalars(const Scalars& list) {
  for_each_update<Stored>(
      list, [](Stored& current, const Stored& update) { current = kCombine(current, update); });
}

template <class Stored, Stored kCombine(Stored, Stored)>
[[gnu::flatten]] void combine_columns(const Columns& columns) {
  for_each_column_update<Stored>(
      columns, [](Stored& current, const Stored& update) { current = kCombine(current, update); });
}

template <class Stored, Stored kCombine(Stored, Stored)>
constexpr ScalarLoops kPlainLoops{combine_scalars<Stored, kCombine>,
                                  combine_columns<Stored, kCombine>};

template <class Element, Combiner kCombiner, class Stored = typename Element::Stored>
Stored combined(Stored current, Stored update) {
  if constexpr (fast::is_extremum(kCombiner)) {
    return Element::store(larger_or_smaller < kCombiner ==
                          Combiner::maximum > (Element::load(current), Element::load(update)));
  } else {
    return fast::combine<kCombiner>(Element(), current, update);
  }
}

template <class Bits>
Bits replaced(Bits /*current*/, Bits update) {
  return update;
}

template <class Float>
[[gnu::flatten]] void add_scalars(const Scalars& list) {
  for_each_update<Float>(list, add_in_place<Float>);
}

template <class Float>
[[gnu::flatten]] void add_columns(const Columns& columns) {
  for_each_column_update<Float>(columns, add_in_place<Float>);
}

template <class Float>
Float hasty_sum(Float current, Float update) {
  return current + update;
}

template <class Float>
Float settled(Float current, Float /*update*/) {
  return fast::Native<Float>::store(current);
}

template <class Float>
bool has_nan(const std::byte* elements, std::int64_t count) {
  // The compiler vectorizes blocks of a fixed length.
  constexpr std::int64_t kLength = 64;
  const auto* const values = reinterpret_cast<const Float*>(elements);
  int found = 0;
  std::int64_t i = 0;
  for (; i + kLength <= count; i += kLength) {
    for (std::int64_t j = 0; j < kLength; ++j) found |= std::isnan(values[i + j]) ? -1 : 0;
  }
  for (; i < count; ++i) found |= std::isnan(values[i]) ? -1 : 0;
  return found != 0;
}

// Most updates of a crowded element lose, and a branch that skips them is seldom mispredicted.
// kLoses(current, update) does not hold for a NaN.
template <class T, T kCombine(T, T), bool kLoses(T, T)>
[[gnu::flatten]] void pick_among_many(const Scalars& given) {
  const Scalars list = given;
  auto* const out = reinterpret_cast<T*>(list.out);
  const auto* const updates = reinterpret_cast<const T*>(list.updates);
  if (list.skips) return combine_scalars<T, kCombine>(list);
#pragma GCC unroll 4
  for (std::int64_t i = 0; i < list.count; ++i) {
    T& current = out[list.slots[i]];
    prefetch_line(list.next_indices + i * list.index_bytes);
    if (kLoses(current, updates[i])) [[likely]]
      continue;
    current = kCombine(current, updates[i]);
  }
}

template <class T, Combiner kCombiner>
bool loses(T current, T update) {
  return kCombiner == Combiner::maximum ? update < current : update > current;
}

template <class T, Combiner kCombiner>
constexpr CombineScalars kPickFloats =
    pick_among_many<T, combined<fast::Native<T>, kCombiner>, loses<T, kCombiner>>;

template <class Half, Combiner kCombiner>
bool half_loses(std::uint16_t current, std::uint16_t update) {
  constexpr int kInfinity = Half::kInfinity;
  // From 0 for the infinity that loses to all, up to the other one. The NaNs come after that.
  const auto rank = [](std::int32_t bits) -> std::uint16_t {
    const std::int32_t value = bits ^ (bits >> 31 & 0x7FFF);
    return kCombiner == Combiner::maximum ? value + kInfinity + 1 : kInfinity - value;
  };
  const std::uint16_t to_beat = rank(static_cast<std::int16_t>(current));
  return rank(static_cast<std::int16_t>(update)) < to_beat && to_beat <= 2 * kInfinity + 1;
}

template <class Half>
ScalarLoops half_picks(Combiner combiner) {
  return fast::with_constant<Combiner::maximum, Combiner::minimum>(combiner, [](auto constant) {
    constexpr auto kPick = of_half_bits < Half,
                   constant() == Combiner::maximum ? Function::maximum : Function::minimum > ;
    return ScalarLoops{
        .combine = combine_scalars<std::uint16_t, kPick>,
        .columns = combine_columns<std::uint16_t, kPick>,
        .among_many = pick_among_many<std::uint16_t, kPick, half_loses<Half, constant()>>};
  });
}

template <std::size_t kWidth>
using FloatRow = std::array<float, kWidth>;

template <std::size_t kWidth, float kCombine(float, float)>
FloatRow<kWidth> by_element(FloatRow<kWidth> current, FloatRow<kWidth> update) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kWidth; ++i) current[i] = kCombine(current[i], update[i]);
  return current;
}

template <std::size_t kWidth>
ScalarLoops row_sums() {
  using Row = FloatRow<kWidth>;
  return {
      .combine =
          combine_scalars<Row, by_element<kWidth, combined<fast::Native<float>, Combiner::add>>>,
      .hastily = combine_scalars<Row, by_element<kWidth, hasty_sum<float>>>,
      .settle = combine_scalars<Row, by_element<kWidth, settled<float>>>,
      .has_nan = [](const std::byte* rows, std::int64_t count) {
        return has_nan<float>(rows, count * kWidth);
      }};
}

template <class Element, class Bits>
ScalarLoops loops_of(Combiner combiner) {
  using enum Combiner;
  using Stored = typename Element::Stored;
  if (combiner == replace) return kPlainLoops<Bits, replaced<Bits>>;
  ScalarLoops loops = fast::with_constant<add, maximum, minimum>(combiner, [](auto constant) {
    return kPlainLoops<Stored, combined<Element, constant(), Stored>>;
  });
  if constexpr (std::is_floating_point_v<Stored>) {
    if (combiner == maximum) loops.among_many = kPickFloats<Stored, maximum>;
    if (combiner == minimum) loops.among_many = kPickFloats<Stored, minimum>;
    if (combiner != add) return loops;
    loops.combine = add_scalars<Stored>;
    loops.columns = add_columns<Stored>;
    loops.hastily = combine_scalars<Stored, hasty_sum<Stored>>;
    loops.settle = combine_scalars<Stored, settled<Stored>>;
    loops.has_nan = has_nan<Stored>;
  }
  return loops;
}

ScalarLoops narrow_row_loops(DType dtype, Combiner combiner, std::int64_t width) {
  if (combiner == Combiner::replace && byte_width(dtype) >= 2) {
    return fast::with_constant<4L, 8L, 12L, 16L, 32L>(width * byte_width(dtype), [](auto bytes) {
      using Row = std::array<std::byte, bytes()>;
      return ScalarLoops{combine_scalars<Row, replaced<Row>>};
    });
  }
  if (dtype != DType::f32 || combiner != Combiner::add) return {};
  return fast::with_constant<2L, 3L, 4L, 5L, 6L, 7L, 8L>(
      width, [](auto constant) { return row_sums<constant()>(); });
}

ScalarLoops element_loops(DType dtype, Combiner combiner) {
  using fast::Native;
  switch (dtype) {
    case DType::f32:
      return loops_of<Native<float>, std::uint32_t>(combiner);
    case DType::s32:
      return loops_of<Native<std::int32_t>, std::uint32_t>(combiner);
    case DType::f64:
      return loops_of<Native<double>, std::uint64_t>(combiner);
    case DType::s64:
      return loops_of<Native<std::int64_t>, std::uint64_t>(combiner);
    case DType::bf16:
      return fast::is_extremum(combiner) ? half_picks<fast::BFloat16>(combiner)
                                         : loops_of<fast::BFloat16, std::uint16_t>(combiner);
    case DType::f16:
      if (combiner == Combiner::replace) return element_loops(DType::bf16, combiner);
      return fast::is_extremum(combiner) ? half_picks<fast::Float16>(combiner) : ScalarLoops{};
    default:
      return {};
  }
}

}  // namespace

ScalarLoops scalar_loops(DType dtype, Combiner combiner, std::int64_t width) {
  ScalarLoops loops =
      width == 1 ? element_loops(dtype, combiner) : narrow_row_loops(dtype, combiner, width);
  if (const ScalarLoops vector = vector_scalar_loops(dtype, combiner, width);
      vector.combine != nullptr)
    loops.combine = vector.combine, loops.columns = vector.columns;
  return loops;
}

}  // namespace optruth::cpu
