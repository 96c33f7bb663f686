// A row of sums is held in a few vectors. The last may overlap the one before it, so any width
// takes whole vectors alone. A wider row is folded as several panels.
#include "fastpath/common/combiners.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/folds.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTOR_ARRAYS

// To the nearest value of the element class.
template <class Element, class V>
HWY_INLINE V rounded(V values) {
  const hn::DFromV<V> d;
  if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    const hn::RebindToUnsigned<decltype(d)> du;
    return hn::BitCast(d, hn::And(nearest_bf16(values), hn::Set(du, 0xFFFF0000)));
  } else if constexpr (std::is_same_v<Element, fast::Float16>) {
    return hn::PromoteTo(d, hn::DemoteTo(hn::Rebind<hwy::float16_t, decltype(d)>(), values));
  } else {
    return values;
  }
}

// A running value is entered once, takes a step for each term, and is left once.
template <class TermElement, class SumElement, bool kIsWeighted>
struct Summing {
  using Term = TermElement;
  using Sum = SumElement;
  static constexpr bool kWeighted = kIsWeighted;

  template <class V>
  static HWY_INLINE V enter(V values) {
    return values;
  }
  template <class V>
  static HWY_INLINE V step(V sums, V terms) {
    return rounded<Sum>(hn::Add(sums, terms));
  }
  template <class V>
  static HWY_INLINE V leave(V sums) {
    return sums;
  }
};

// Floats are compared as integers in their total order, shifted so that the NaNs at the losing end
// wrap around to the winning one.
template <class Element, bool kMaximum>
struct Picking {
  using Term = Element;
  using Sum = Element;
  static constexpr bool kWeighted = false;
  using Key = hwy::MakeSigned<fast::ValueOf<Element>>;
  static constexpr auto kNans = static_cast<Key>(hwy::MantissaMask<fast::ValueOf<Element>>());

  template <class V>
  static HWY_INLINE V mirrored(V keys) {
    const V magnitude = hn::Set(hn::DFromV<V>(), std::numeric_limits<Key>::max());
    return hn::Xor(keys, hn::And(hn::BroadcastSignBit(keys), magnitude));
  }
  template <class V>
  static HWY_INLINE V enter(V values) {
    const hn::RebindToSigned<hn::DFromV<V>> di;
    const auto keys =
        hn::Add(mirrored(hn::BitCast(di, values)), hn::Set(di, kMaximum ? -kNans : kNans));
    return hn::BitCast(hn::DFromV<V>(), keys);
  }
  template <class V>
  static HWY_INLINE V step(V best, V terms) {
    const hn::RebindToSigned<hn::DFromV<V>> di;
    const auto a = hn::BitCast(di, best);
    const auto b = hn::BitCast(di, enter(terms));
    return hn::BitCast(hn::DFromV<V>(), kMaximum ? hn::Max(a, b) : hn::Min(a, b));
  }
  template <class V>
  static HWY_INLINE V leave(V best) {
    const hn::RebindToSigned<hn::DFromV<V>> di;
    const auto keys = hn::Sub(hn::BitCast(di, best), hn::Set(di, kMaximum ? -kNans : kNans));
    return hn::BitCast(hn::DFromV<V>(), mirrored(keys));
  }
};

// Some of the folds, and some of their columns.
struct Panel {
  std::size_t first_fold;
  std::size_t end_fold;
  std::int64_t first_column;
  std::int64_t columns;
};

// The columns fill more than kFull vectors of kLanes, and at most kVectors.
template <class Policy, std::size_t kLanes, std::size_t kVectors, std::size_t kFull = kVectors - 1>
HWY_NOINLINE HWY_FLATTEN void fold_panel(const Folds& folds, const Panel& panel) {
  using Term = typename Policy::Term;
  using Sum = typename Policy::Sum;
  const hn::CappedTag<fast::ValueOf<Sum>, kLanes> d;
  const std::int64_t first = panel.first_column;
  const auto place = [last = panel.columns - kLanes](std::size_t v) {
    return v < kFull ? v * kLanes : std::min<std::size_t>(v * kLanes, last);
  };
  const auto* const weights = reinterpret_cast<const typename Sum::Stored*>(folds.weights);
  const auto* const all_terms = reinterpret_cast<const typename Term::Stored*>(folds.terms) + first;
  auto* const all_sums = reinterpret_cast<typename Sum::Stored*>(folds.sums) + first;
  const auto* const all_starts =
      folds.starts == nullptr ? all_sums
                              : reinterpret_cast<const typename Sum::Stored*>(folds.starts) + first;
  const std::int64_t start_mask = folds.shares_start ? 0 : -1;
  const std::int64_t* const taps = folds.taps;
  const std::int64_t ahead = folds.taps_ahead;
  const auto fetch = [last = panel.columns - 1, level = folds.level](const auto* row) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kVectors * kLanes; i += kCacheLine / sizeof(*row))
      prefetch_line(row + i, level);
    prefetch_line(row + last, level);
  };
  const std::span<const Fold> list = folds.list;
  const std::size_t folds_ahead = ahead / 4;
  for (std::size_t i = panel.first_fold, end_fold = panel.end_fold; i < end_fold; ++i) {
    const std::int64_t target = list[i].target;
    if (ahead != 0) {
      fetch(all_sums + list[std::min(i + folds_ahead, list.size() - 1)].target);
      for (const std::byte* const next : folds.next_lists) {
        prefetch_line<Level::second>(next + list[i].begin * folds.next_step);
        prefetch_line<Level::second>(next + (list[i].begin + list[i].end) / 2 * folds.next_step);
      }
    }
    const auto* const terms = all_terms + list[i].base;
    hn::Vec<decltype(d)> sums[kVectors];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v)
      sums[v] = Policy::enter(load<Sum>(d, all_starts + (target & start_mask) + place(v)));
    const auto add = [&](std::int64_t k) {
      const auto* const row = terms + taps[k];
      auto weight = hn::Zero(d);
      if constexpr (Policy::kWeighted) weight = hn::Set(d, Sum::load(weights[k]));
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kVectors; ++v) {
        auto term = load<Term>(d, row + place(v));
        if constexpr (Policy::kWeighted) term = rounded<Sum>(hn::Mul(weight, term));
        sums[v] = Policy::step(sums[v], term);
      }
    };
    const std::int64_t end = list[i].end;
    if (ahead == 0) {
      for (std::int64_t k = list[i].begin; k < end; ++k) add(k);
    } else {
      for (std::int64_t k = list[i].begin; k < end; ++k) fetch(terms + taps[k + ahead]), add(k);
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v)
      store<Sum>(d, with_canonical_nans(Policy::leave(sums[v])), all_sums + target + place(v));
  }
}

template <class Policy, std::size_t kLanes>
HWY_INLINE void fold_narrow_panel(const Folds& folds, const Panel& panel) {
  if constexpr (kLanes >= 8) {
    if (panel.columns == std::int64_t{kLanes}) return fold_panel<Policy, kLanes, 1>(folds, panel);
  }
  if constexpr (kLanes > 1) {
    if (panel.columns <= std::int64_t{kLanes})
      return fold_narrow_panel<Policy, kLanes / 2>(folds, panel);
  }
  fold_panel<Policy, kLanes, 2>(folds, panel);
}

template <class Policy>
void fold_rows(const Folds& folds) {
  constexpr std::int64_t kLanes = HWY_LANES(fast::ValueOf<typename Policy::Sum>);
  constexpr std::int64_t kPanel = 8 * kLanes;
  // The panels of a row are read close together in time, since memory comes in longer pieces.
  const std::size_t together = folds.width > kPanel && folds.taps_ahead > 0 ? 1 : folds.list.size();
  for (std::size_t i = 0; i < folds.list.size(); i += together) {
    for (std::int64_t first = 0; first < folds.width; first += kPanel) {
      const Panel panel{i, i + together, first, std::min(kPanel, folds.width - first)};
      if (panel.columns > 5 * kLanes) {
        fold_panel<Policy, kLanes, 8, 5>(folds, panel);
      } else if (panel.columns > 4 * kLanes) {
        fold_panel<Policy, kLanes, 5>(folds, panel);
      } else if (panel.columns > 2 * kLanes) {
        fold_panel<Policy, kLanes, 4, 2>(folds, panel);
      } else {
        fold_narrow_panel<Policy, kLanes>(folds, panel);
      }
    }
  }
}

template <class Term, class Sum>
FoldLoop summing_loop(bool weighted) {
  return weighted ? fold_rows<Summing<Term, Sum, true>> : fold_rows<Summing<Term, Sum, false>>;
}

template <class Element>
FoldLoop float_loop(const FoldKind& kind) {
  if (kind.combiner == Combiner::add) {
    if (kind.sum == kind.term) return summing_loop<Element, Element>(kind.weighted);
    if constexpr (sizeof(typename Element::Stored) == 2) {
      if (kind.sum == DType::f32) return summing_loop<Element, fast::Native<float>>(kind.weighted);
    }
  }
  if (kind.weighted || kind.sum != kind.term || !fast::is_extremum(kind.combiner)) return nullptr;
  return kind.combiner == Combiner::maximum ? fold_rows<Picking<Element, true>>
                                            : fold_rows<Picking<Element, false>>;
}

template <class Word>
constexpr FoldLoop kWordSum = fold_rows<Summing<fast::Native<Word>, fast::Native<Word>, false>>;

FoldLoop pick_loop(const FoldKind& kind) {
  if (kind.term == DType::f32) return float_loop<fast::Native<float>>(kind);
  if (kind.term == DType::f64) return float_loop<fast::Native<double>>(kind);
  if (kind.term == DType::bf16) return float_loop<fast::BFloat16>(kind);
  if (kind.term == DType::f16) return float_loop<fast::Float16>(kind);
  const ElementType& type = info(kind.term);
  if (!type.is(kInteger) || type.bits < 32 || kind.weighted || kind.combiner != Combiner::add)
    return nullptr;
  return type.bits == 32 ? kWordSum<std::uint32_t> : kWordSum<std::uint64_t>;
}

#else

FoldLoop pick_loop(const FoldKind& /*kind*/) { return nullptr; }

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

FoldLoop vector_fold_loop(const FoldKind& kind) { return HWY_DYNAMIC_DISPATCH(pick_loop)(kind); }

}  // namespace optruth::cpu
#endif
