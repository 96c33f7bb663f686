// Sums of dense lines in their canonical order. Each line is one lane of a vector, so squares of
// terms are transposed in registers on their way to the addition. The extrema of short lines go
// the same way.
#include "fastpath/common/combiners.h"
#include "fastpath/common/range.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/line_sums.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

// Folds kSide terms of each of 2 * kSide lines, but for the first `skipped`. A shuffle within the
// halves of a register is cheap. With kInPairs it takes twice as many bf16 terms, two to a word.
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
#pragma GCC unroll 2
  for (int done = 1; done < kSide; done *= 2) {
    const auto before = rows;
#pragma GCC unroll 2
    for (int i = 0; i < kSide / 2; ++i) {
      rows[2 * i] = hn::InterleaveLower(words, before[i], before[i + kSide / 2]);
      rows[2 * i + 1] = hn::InterleaveUpper(words, before[i], before[i + kSide / 2]);
    }
  }
#pragma GCC unroll 4
  for (int i = 0; i < kSide; ++i) {
    if constexpr (kInPairs) {
      sums = hn::Add(sums, hn::BitCast(d, hn::ShiftLeft<16>(rows[i])));
      rows[i] = hn::And(rows[i], hn::Set(words, 0xFFFF0000));
    }
    const V terms = hn::BitCast(d, rows[i]);
    if (i >= skipped)
      sums = kCombiner == Combiner::add ? hn::Add(sums, terms) : combine<kCombiner>(d, sums, terms);
  }
  return sums;
}

// Of lines that lie so many bytes apart. A cache set has room for eight.
constexpr bool share_a_set(std::int64_t apart) { return (apart + 16) % 2048 < 32; }

constexpr std::int64_t kShortestWithLead = 512;

// What is asked for while some lines are added.
enum class Fetch : std::uint8_t {
  nothing,
  next_lines,   // Those that are added next, in the order in which they lie.
  later_lines,  // The same, but further on, and only into the second-level cache.
};

// Adds lines from `first` on. Each vector is a chain of additions, so several hide their time.
template <class Element, Combiner kCombiner, std::int64_t kVectors>
HWY_INLINE void fold_some_lines(const LineTotals& given, std::int64_t first, Fetch fetch) {
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  constexpr std::int64_t kSide = 16 / sizeof(Value);
  constexpr std::int64_t kLanes = 2 * kSide;
  constexpr std::int64_t kLines = kLanes * kVectors;
  constexpr std::int64_t kStride = 4 * kSide;
  const hn::FixedTag<Value, kLanes> d;
  const auto [totals, terms, count, pitch, length, next_terms, is_far] = given;
  const std::int64_t taken = std::min(kLines, count - first);
  std::array<const Stored*, kLines> lines;
  lines[0] = reinterpret_cast<const Stored*>(terms) + first * pitch;
#pragma GCC unroll 16
  for (std::int64_t i = 1; i < kLines; ++i) lines[i] = lines[i - 1] + (i < taken ? pitch : 0);
  Value* const own = reinterpret_cast<Value*>(totals) + first;
  std::array<Value, kLines> padded{};
  Value* const sums = taken == kLines ? own : padded.data();
  for (std::int64_t i = 0; sums != own && i < taken; ++i) sums[i] = own[i];
  std::array<hn::Vec<decltype(d)>, kVectors> vectors;
  const auto for_each_vector = [&](const auto& visit) {
#pragma GCC unroll 4
    for (std::int64_t v = 0; v < kVectors; ++v) visit(vectors[v], v * kLanes);
  };
  for_each_vector([&](auto& vector, std::int64_t line) { vector = hn::LoadU(d, sums + line); });
  const std::int64_t lead = fetch == Fetch::later_lines ? 2 * kPrefetchBytes / sizeof(Stored) : 0;
  const std::int64_t later = (first + kLines) * pitch + lead;
  const Stored* next =
      later < count * pitch || next_terms == nullptr
          ? reinterpret_cast<const Stored*>(terms) + later
          : reinterpret_cast<const Stored*>(next_terms) + std::min(lead, later - count * pitch);
  const auto fetch_terms = [&]<std::int64_t kTerms>() {
    if (fetch == Fetch::nothing) return;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kLanes * kTerms; i += kCacheLine / sizeof(Stored))
      prefetch_line(next + i, fetch == Fetch::next_lines ? Level::first : Level::second);
    next += kLanes * kTerms;
  };
  const auto add = [&]<std::int64_t kTerms>(std::int64_t done) {
    for_each_vector([&](auto& vector, std::int64_t line) {
      fetch_terms.template operator()<kTerms>();
      constexpr bool kInPairs = std::is_same_v<Element, fast::BFloat16> && kTerms == kStride;
#pragma GCC unroll 4
      for (std::int64_t k = 0; k < kTerms; k += kInPairs ? 2 * kSide : kSide)
        vector = fold_squares<Element, kCombiner, kInPairs>(vector, &lines[line], done + k);
    });
  };
  std::int64_t done = 0;
  // A vector takes up to a cache line at once from each of its lines, which may all share one cache
  // set.
  for (; done + kStride <= length; done += kStride) add.template operator()<kStride>(done);
  for (; done + kSide <= length; done += kSide) add.template operator()<kSide>(done);
  for_each_vector([&](auto& vector, std::int64_t line) {
    if (done < length) {
      fetch_terms.template operator()<kSide>();
      vector = fold_squares<Element, kCombiner>(vector, &lines[line], length - kSide,
                                                static_cast<int>(done + kSide - length));
    }
    hn::StoreU(with_canonical_nans(vector), d, sums + line);
  });
  for (std::int64_t i = 0; sums != own && i < taken; ++i) own[i] = sums[i];
}

// Each of two vectors' lanes takes `stretch` lines in a row, so that it reads one long stream.
template <class Element, Combiner kCombiner>
HWY_NOINLINE HWY_FLATTEN void fold_stretches(const LineTotals& given, std::int64_t stretch) {
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  constexpr bool kInPairs = std::is_same_v<Element, fast::BFloat16>;
  constexpr std::int64_t kSide = 16 / sizeof(Value);
  constexpr std::int64_t kLanes = 2 * kSide;
  constexpr std::int64_t kStride = 4 * kSide;
  const hn::FixedTag<Value, kLanes> d;
  const std::int64_t length = given.length;
  const std::int64_t apart = stretch * given.pitch;
  const std::int64_t whole = length - length % kStride;
  // Where all the lanes would share a cache set, each half of a vector leads the next.
  const std::int64_t lead = share_a_set(apart * sizeof(Stored)) && length >= kShortestWithLead
                                ? 2 * kCacheLine / sizeof(Stored)
                                : 0;
  // The terms of the first lane of each half.
  struct Halves {
    const Stored* lower;
    const Stored* upper;
  };
  const auto fold = [&]<std::int64_t kTerms>(auto& sums, Halves first, int skipped = 0) {
    // Or else the compiler keeps a pointer for each lane, which are more than it has registers.
    asm("" : "+r"(first.lower), "+r"(first.upper));
    std::array<const Stored*, kLanes> lines;
#pragma GCC unroll 8
    for (std::int64_t i = 0; i < kLanes; ++i) {
      lines[i] = (i < kSide ? first.lower : first.upper) + i % kSide * apart;
      if (kTerms == kStride && given.is_far)
        prefetch_line<Level::second>(lines[i] + kPrefetchBytes / 2 / sizeof(Stored));
    }
    constexpr bool kPairs = kInPairs && kTerms == kStride;
#pragma GCC unroll 8
    for (std::int64_t k = 0; k < kTerms; k += kPairs ? 2 * kSide : kSide)
      sums = fold_squares<Element, kCombiner, kPairs>(sums, lines.data(), k, skipped);
  };
  // Each half takes its own range of terms, and then rests.
  const auto fold_apart = [&](auto& sums, const Stored* terms, fast::Range lower,
                              fast::Range upper) {
    for (; !lower.empty() || !upper.empty(); lower.begin += kStride, upper.begin += kStride) {
      const auto before = sums;
      fold.template operator()<kStride>(
          sums, {terms + (lower.empty() ? 0 : lower.begin),
                 terms + kSide * apart + (upper.empty() ? 0 : upper.begin)});
      if (lower.empty()) sums = hn::ConcatUpperLower(d, sums, before);
      if (upper.empty()) sums = hn::ConcatUpperLower(d, before, sums);
    }
  };
  for (std::int64_t line = 0; line < stretch; ++line) {
    Value* const totals = reinterpret_cast<Value*>(given.totals) + line;
    const Stored* const low_terms =
        reinterpret_cast<const Stored*>(given.terms) + line * given.pitch;
    const Stored* const high_terms = low_terms + kLanes * apart;
    std::array<Value, 2 * kLanes> sums;
#pragma GCC unroll 16
    for (std::int64_t i = 0; i < 2 * kLanes; ++i) sums[i] = totals[i * stretch];
    auto low = hn::LoadU(d, sums.data());
    auto high = hn::LoadU(d, sums.data() + kLanes);
    const auto halves_at = [&](const Stored* terms, std::int64_t lower, std::int64_t upper) {
      return Halves{terms + lower, terms + kSide * apart + upper};
    };
    if (lead > 0) {
      fold_apart(low, low_terms, {0, 3 * lead}, {0, 2 * lead});
      fold_apart(high, high_terms, {0, lead}, {0, 0});
    }
    for (std::int64_t at = 0; at < whole - 3 * lead; at += kStride) {
      fold.template operator()<kStride>(low, halves_at(low_terms + at, 3 * lead, 2 * lead));
      fold.template operator()<kStride>(high, halves_at(high_terms + at, lead, 0));
    }
    if (lead > 0) {
      fold_apart(low, low_terms, {whole, whole}, {whole - lead, whole});
      fold_apart(high, high_terms, {whole - 2 * lead, whole}, {whole - 3 * lead, whole});
    }
    for (std::int64_t at = whole; at < length; at += kSide) {
      const std::int64_t first = std::min(at, length - kSide);
      fold.template operator()<kSide>(low, halves_at(low_terms, first, first), at - first);
      fold.template operator()<kSide>(high, halves_at(high_terms, first, first), at - first);
    }
    hn::StoreU(with_canonical_nans(low), d, sums.data());
    hn::StoreU(with_canonical_nans(high), d, sums.data() + kLanes);
#pragma GCC unroll 16
    for (std::int64_t i = 0; i < 2 * kLanes; ++i) totals[i * stretch] = sums[i];
  }
}

template <class Element, Combiner kCombiner = Combiner::add>
HWY_FLATTEN void fold_lines(const LineTotals& given) {
  constexpr std::int64_t kLanes = 32 / sizeof(fast::ValueOf<Element>);
  constexpr std::int64_t kBytes = sizeof(typename Element::Stored);
  const std::int64_t pitch = given.pitch * kBytes;
  // The hardware follows long lines, if they are in a cache.
  const bool is_short = pitch <= kPrefetchBytes;
  Fetch fetch = is_short ? Fetch::next_lines : Fetch::nothing;
  if (given.is_far && pitch <= kTileBytes && (kBytes >= 4 || pitch >= kCacheLine))
    fetch = Fetch::later_lines;
  std::int64_t first = 0;
  std::int64_t stretch = given.lines / (2 * kLanes);
  // Lines that are too short for a lead need an odd number to spread the lanes over the cache.
  if (given.length < kShortestWithLead && share_a_set(stretch * pitch)) stretch = (stretch - 1) | 1;
  const bool is_crowded = pitch % 4096 == 0 && kLanes >= 8;
  const bool has_streams = given.next_terms == nullptr && pitch >= 2 * kCacheLine &&
                           stretch * pitch >= 2 * kPrefetchBytes;
  if (has_streams) {
    fold_stretches<Element, kCombiner>(given, stretch);
    first = 2 * kLanes * stretch;
  }
  for (; !is_crowded && given.lines - first > kLanes; first += 2 * kLanes)
    fold_some_lines<Element, kCombiner, 2>(given, first, fetch);
  for (; first < given.lines; first += kLanes)
    fold_some_lines<Element, kCombiner, 1>(given, first, fetch);
}

LineLoop pick_loop(const FoldKind& kind) {
  using enum Combiner;
  if (kind.term == DType::f32 && kind.combiner == maximum)
    return fold_lines<fast::Native<float>, maximum>;
  if (kind.term == DType::f32 && kind.combiner == minimum)
    return fold_lines<fast::Native<float>, minimum>;
  if (kind.combiner != add) return nullptr;
  if (kind.sum == DType::f64)
    return kind.term == kind.sum ? fold_lines<fast::Native<double>> : nullptr;
  if (kind.sum != DType::f32) return nullptr;
  if (kind.term == DType::bf16) return fold_lines<fast::BFloat16>;
  if (kind.term == DType::f16) return fold_lines<fast::Float16>;
  return kind.term == kind.sum ? fold_lines<fast::Native<float>> : nullptr;
}

#else

LineLoop pick_loop(const FoldKind& /*kind*/) { return nullptr; }

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

LineLoop ordered_line_loop(const FoldKind& kind) { return HWY_DYNAMIC_DISPATCH(pick_loop)(kind); }

}  // namespace optruth::cpu
#endif
