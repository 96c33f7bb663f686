// Folds of dense lines whose order does not matter.
#include "fastpath/common/combiners.h"
#include "fastpath/cpu/fold/folder.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/line_totals.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

template <class Term, class Sum, class Total>
HWY_INLINE void for_each_line(const LineTotals& given, const Total& total) {
  const auto [totals, terms, lines, pitch, length, next_terms, is_far] = given;
  // The processor does not run far ahead over short lines, with all the work at their ends.
  const std::int64_t bytes = length * std::int64_t{sizeof(Term)};
  const std::int64_t ahead =
      is_far && bytes <= kPrefetchBytes ? rows_ahead(bytes, Level::second) : 0;
  for (std::int64_t i = 0; i < lines; ++i) {
    const Term* const line = reinterpret_cast<const Term*>(terms) + i * pitch;
    if (ahead > 0) prefetch(reinterpret_cast<const std::byte*>(line + ahead * pitch), bytes);
    reinterpret_cast<Sum*>(totals)[i] = total(line, length);
  }
}

// The compiler vectorizes a fold of integers by itself.
template <class T, Combiner kCombiner>
HWY_FLATTEN void fold_integers(const LineTotals& totals) {
  for_each_line<T, T>(totals, [](const T* line, std::int64_t length) {
    T total = kCombiner == Combiner::add ? 0 : line[0];
#pragma GCC unroll 2
    for (std::int64_t i = 0; i < length; ++i)
      total = fast::combine_integers<kCombiner>(total, line[i]);
    return total;
  });
}

// So a float's bits are compared as an integer, as in folds.cc. A NaN comes out as some NaN.
template <class Key, int kMantissaBits, bool kMaximum>
HWY_FLATTEN void pick_floats(const LineTotals& totals) {
  using Bits = std::make_unsigned_t<Key>;
  constexpr Bits kNans = (Bits{1} << kMantissaBits) - 1;
  constexpr Bits kShift = kMaximum ? -kNans : kNans;
  const auto mirrored = [](Key x) -> Bits {
    return x ^ (x >> std::numeric_limits<Key>::digits & std::numeric_limits<Key>::max());
  };
  for_each_line<Key, Bits>(totals, [&](const Key* line, std::int64_t length) {
    auto best = static_cast<Key>(mirrored(line[0]) + kShift);
#if OPTRUTH_HAS_VECTORS
    // The last vector overlaps the one before it, so a short line has no slow tail.
    const hn::ScalableTag<Key> d;
    if (const auto lanes = static_cast<std::int64_t>(hn::Lanes(d)); length >= lanes) {
      const auto keys_at = [&](std::int64_t i) {
        const auto bits = hn::LoadU(d, line + i);
        const auto flipped =
            hn::And(hn::BroadcastSignBit(bits), hn::Set(d, std::numeric_limits<Key>::max()));
        return hn::Add(hn::Xor(bits, flipped), hn::Set(d, static_cast<Key>(kShift)));
      };
      auto keys = keys_at(length - lanes);
#pragma GCC unroll 2
      for (std::int64_t i = 0; i < length - lanes; i += lanes)
        keys = kMaximum ? hn::Max(keys, keys_at(i)) : hn::Min(keys, keys_at(i));
      best = hn::GetLane(kMaximum ? hn::MaxOfLanes(d, keys) : hn::MinOfLanes(d, keys));
      length = 0;
    }
#endif
    for (std::int64_t i = 0; i < length; ++i) {
      const auto key = static_cast<Key>(mirrored(line[i]) + kShift);
      best = kMaximum ? std::max(best, key) : std::min(best, key);
    }
    return mirrored(static_cast<Key>(static_cast<Bits>(best) - kShift));
  });
}

template <class Element>
HWY_FLATTEN void sum_floats(const LineTotals& totals) {
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  for_each_line<Stored, Value>(totals, [](const Stored* line, std::int64_t length) {
    Value total = -Value{0};
    std::int64_t i = 0;
#if OPTRUTH_HAS_VECTORS
    const hn::ScalableTag<Value> d;
    const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
    auto a = hn::Set(d, total), b = a, c = a, e = a;
    for (; i + 4 * lanes <= length; i += 4 * lanes) {
      a = hn::Add(a, load<Element>(d, line + i));
      b = hn::Add(b, load<Element>(d, line + i + lanes));
      c = hn::Add(c, load<Element>(d, line + i + 2 * lanes));
      e = hn::Add(e, load<Element>(d, line + i + 3 * lanes));
    }
    for (; i + lanes <= length; i += lanes) a = hn::Add(a, load<Element>(d, line + i));
    if (i > 0 && i < length) {
      const auto last = load<Element>(d, line + length - lanes);
      b = hn::IfThenElse(hn::FirstN(d, i + lanes - length), b, hn::Add(b, last));
      i = length;
    }
    total = hn::GetLane(hn::SumOfLanes(d, hn::Add(hn::Add(a, b), hn::Add(c, e))));
#endif
    for (; i < length; ++i) total += Element::load(line[i]);
    return total;
  });
}

template <class Element>
LineLoop loop_for(const FoldKind& kind) {
  using enum Combiner;
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  if constexpr (std::is_class_v<Value> || !std::is_default_constructible_v<Element>) {
    return nullptr;
  } else if constexpr (std::is_floating_point_v<Value>) {
    constexpr int kMantissaBits = std::is_same_v<Element, fast::BFloat16> ? 7
                                  : std::is_same_v<Element, fast::Float16>
                                      ? 10
                                      : std::numeric_limits<Value>::digits - 1;
    using Key = hwy::SignedFromSize<sizeof(Stored)>;
    if (kind.combiner == add)
      return byte_width(kind.sum) == sizeof(Value) ? sum_floats<Element> : nullptr;
    if (kind.combiner == maximum) return pick_floats<Key, kMantissaBits, true>;
    return kind.combiner == minimum ? pick_floats<Key, kMantissaBits, false> : nullptr;
  } else {
    using Bits = std::make_unsigned_t<Value>;
    if (kind.combiner == maximum) return fold_integers<Value, maximum>;
    if (kind.combiner == minimum) return fold_integers<Value, minimum>;
    if (kind.combiner == bit_and) return fold_integers<Bits, bit_and>;
    if (kind.combiner == bit_or) return fold_integers<Bits, bit_or>;
    return kind.combiner == add ? fold_integers<Bits, add> : nullptr;
  }
}

LineLoop pick_loop(const FoldKind& kind) {
  if (kind.term == DType::pred) return nullptr;
  return fast::with_element(kind.term, [&]<class Element>(std::type_identity<Element>) {
    return loop_for<Element>(kind);
  });
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

LineLoop line_loop(const FoldKind& kind) { return HWY_DYNAMIC_DISPATCH(pick_loop)(kind); }

}  // namespace optruth::cpu
#endif
