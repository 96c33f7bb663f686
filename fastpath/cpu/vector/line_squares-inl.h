// Folding a few terms of some lines, each of which is one lane of a vector. Squares of terms are
// transposed in registers on their way. Highway compiles this once for each target.

#if defined(OPTRUTH_LINE_SQUARES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPTRUTH_LINE_SQUARES_INL_H
#undef OPTRUTH_LINE_SQUARES_INL_H
#else
#define OPTRUTH_LINE_SQUARES_INL_H
#endif

#include <array>

#include "fastpath/cpu/vector/lanes-inl.h"

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {

// In each block of 16 bytes by itself, where a shuffle is cheap.
template <class V, std::size_t kSide>
HWY_INLINE void transpose_blocks(std::array<V, kSide>& rows) {
  const hn::DFromV<V> d;
#pragma GCC unroll 2
  for (std::size_t done = 1; done < kSide; done *= 2) {
    const auto before = rows;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < kSide / 2; ++i) {
      rows[2 * i] = hn::InterleaveLower(d, before[i], before[i + kSide / 2]);
      rows[2 * i + 1] = hn::InterleaveUpper(d, before[i], before[i + kSide / 2]);
    }
  }
}

// A word is one term, or with kInPairs two of 16 bits. A sum's NaN may have any bits.
template <class Element, Combiner kCombiner, bool kInPairs, class V, class Words>
HWY_INLINE V fold_words(V sums, Words words) {
  const hn::DFromV<V> d;
  if constexpr (!kInPairs) {
    const V terms = hn::BitCast(d, words);
    return kCombiner == Combiner::add ? hn::Add(sums, terms) : combine<kCombiner>(d, sums, terms);
  } else if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    sums = hn::Add(sums, hn::BitCast(d, hn::ShiftLeft<16>(words)));
    return hn::Add(sums, hn::BitCast(d, hn::And(words, hn::Set(hn::DFromV<Words>(), 0xFFFF0000))));
  } else {
    const hn::Rebind<std::uint16_t, decltype(d)> halves;
    sums = hn::Add(sums, widen<Element>(d, hn::TruncateTo(halves, words)));
    return hn::Add(sums, widen<Element>(d, hn::TruncateTo(halves, hn::ShiftRight<16>(words))));
  }
}

// Folds kSide words of each of 2 * kSide lines, but for the first `skipped`.
template <class Element, Combiner kCombiner, bool kInPairs = false, class V>
HWY_INLINE V fold_squares(V sums, const typename Element::Stored* const* lines, std::int64_t first,
                          int skipped = 0) {
  const hn::DFromV<V> d;
  const hn::RebindToUnsigned<decltype(d)> words;
  constexpr int kSide = 16 / sizeof(hn::TFromV<V>);
  std::array<hn::Vec<decltype(words)>, kSide> rows;
#pragma GCC unroll 4
  for (int i = 0; i < kSide; ++i) {
    // Narrow terms are joined first, so that one instruction widens both lines'.
    const hn::FixedTag<typename Element::Stored, (kInPairs ? 4 : 2) * kSide> stored;
    const hn::Half<decltype(stored)> half;
    const auto joined = hn::Combine(stored, hn::LoadU(half, lines[i + kSide] + first),
                                    hn::LoadU(half, lines[i] + first));
    if constexpr (kInPairs) {
      rows[i] = hn::BitCast(words, joined);
    } else {
      rows[i] = hn::BitCast(words, widen<Element>(d, joined));
    }
  }
  transpose_blocks(rows);
#pragma GCC unroll 4
  for (int i = 0; i < kSide; ++i) {
    if (i >= skipped) sums = fold_words<Element, kCombiner, kInPairs>(sums, rows[i]);
  }
  return sums;
}

// The same for 4 * kSide terms, which is up to a cache line.
template <class Element, Combiner kCombiner, class V>
HWY_INLINE V fold_four_squares(V sums, const typename Element::Stored* const* lines,
                               std::int64_t first) {
  constexpr bool kInPairs = std::is_same_v<Element, fast::BFloat16>;
  constexpr std::int64_t kSide = 16 / sizeof(hn::TFromV<V>);
#pragma GCC unroll 4
  for (std::int64_t k = 0; k < 4 * kSide; k += kInPairs ? 2 * kSide : kSide)
    sums = fold_squares<Element, kCombiner, kInPairs>(sums, lines, first + k);
  return sums;
}

#if OPTRUTH_HAS_AVX512
// The same for twice the lines, in half the loads and instructions that two calls would take.
template <class Element, Combiner kCombiner, class V>
HWY_INLINE V fold_wide_squares(V sums, const typename Element::Stored* const* lines) {
  using Stored = typename Element::Stored;
  constexpr std::int64_t kSide = 16 / sizeof(hn::TFromV<V>);
  const hn::RebindToUnsigned<hn::DFromV<V>> words;
  const hn::Repartition<Stored, decltype(words)> stored;
  const hn::Half<decltype(stored)> half;
#pragma GCC unroll 2
  for (std::int64_t first = 0; first < 4 * kSide; first += 32 / sizeof(Stored)) {
    const auto two_lines = [&](std::int64_t line) {
      const auto joined = hn::Combine(stored, hn::LoadU(half, lines[line + kSide] + first),
                                      hn::LoadU(half, lines[line] + first));
      return hn::BitCast(words, joined).raw;
    };
    std::array<std::array<hn::Vec<decltype(words)>, kSide>, 2> squares;
#pragma GCC unroll 4
    for (std::int64_t i = 0; i < kSide; ++i) {
      const auto a = two_lines(i);
      const auto b = two_lines(i + 2 * kSide);
      // The even blocks of both, and the odd ones.
      squares[0][i] = {_mm512_shuffle_i32x4(a, b, 0x88)};
      squares[1][i] = {_mm512_shuffle_i32x4(a, b, 0xDD)};
    }
#pragma GCC unroll 2
    for (auto& rows : squares) {
      transpose_blocks(rows);
#pragma GCC unroll 4
      for (const auto& row : rows)
        sums = fold_words < Element, kCombiner, sizeof(Stored) == 2 > (sums, row);
    }
  }
  return sums;
}
#endif

}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
