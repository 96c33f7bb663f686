// Sums of dense lines in their canonical order, with one line in each lane of a vector. The extrema
// of short lines go the same way.
#include "fastpath/common/combiners.h"
#include "fastpath/common/range.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/line_sums.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/line_squares-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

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
  std::int64_t done = 0;
  // A vector takes up to a cache line at once from each of its lines, which may all share one cache
  // set.
  for (; done + kStride <= length; done += kStride) {
    for_each_vector([&](auto& vector, std::int64_t line) {
      fetch_terms.template operator()<kStride>();
      vector = fold_four_squares<Element, kCombiner>(vector, &lines[line], done);
    });
  }
  for (; done + kSide <= length; done += kSide) {
    for_each_vector([&](auto& vector, std::int64_t line) {
      fetch_terms.template operator()<kSide>();
      vector = fold_squares<Element, kCombiner>(vector, &lines[line], done);
    });
  }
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

// Each lane takes `stretch` lines in a row, so that it reads one long stream. The lanes are four
// squares. Where they would all share a cache set, each square leads the next.
template <class Element, Combiner kCombiner>
class Stretches {
 public:
  static HWY_NOINLINE HWY_FLATTEN void fold(const LineTotals& given, std::int64_t stretch) {
    const Stretches lanes(given, stretch * given.pitch);
    for (std::int64_t line = 0; line < stretch; ++line) {
      Value* const totals = reinterpret_cast<Value*>(given.totals) + line;
      std::array<Value, 4 * kSide> sums;
#pragma GCC unroll 16
      for (std::int64_t i = 0; i < 4 * kSide; ++i) sums[i] = totals[i * stretch];
      lanes.fold_line(sums.data(),
                      reinterpret_cast<const Stored*>(given.terms) + line * given.pitch);
#pragma GCC unroll 16
      for (std::int64_t i = 0; i < 4 * kSide; ++i) totals[i * stretch] = sums[i];
    }
  }

 private:
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  static constexpr std::int64_t kSide = 16 / sizeof(Value);
  static constexpr std::int64_t kTerms = 4 * kSide;
  static constexpr hn::FixedTag<Value, 2 * kSide> kTag{};
  using Half = hn::Vec<hn::FixedTag<Value, 2 * kSide>>;

  Stretches(const LineTotals& given, std::int64_t apart)
      : apart_(apart),
        length_(given.length),
        lead_(share_a_set(apart * sizeof(Stored)) && length_ >= kShortestWithLead
                  ? 2 * kCacheLine / sizeof(Stored)
                  : 0),
        is_far_(given.is_far) {}

  // Of the squares that start at these terms.
  template <class... Firsts>
  HWY_INLINE auto lines_from(Firsts... firsts) const {
    std::array<const Stored*, kSide * sizeof...(firsts)> lines;
    auto next = lines.begin();
    const auto list = [&](const Stored* first) {
      // Or else the compiler keeps a pointer for each lane, which are more than it has registers.
      asm("" : "+r"(first));
#pragma GCC unroll 4
      for (std::int64_t i = 0; i < kSide; ++i) *next++ = first + i * apart_;
    };
    (list(firsts), ...);
    return lines;
  }

  // Each of two squares takes its own range of terms, and then rests.
  HWY_INLINE Half fold_apart(Half sums, const Stored* terms, fast::Range lower,
                             fast::Range upper) const {
    for (; !lower.empty() || !upper.empty(); lower.begin += kTerms, upper.begin += kTerms) {
      const auto lines = lines_from(terms + (lower.empty() ? 0 : lower.begin),
                                    terms + kSide * apart_ + (upper.empty() ? 0 : upper.begin));
      const Half folded = fold_four_squares<Element, kCombiner>(sums, lines.data(), 0);
      sums =
          hn::ConcatUpperLower(kTag, upper.empty() ? sums : folded, lower.empty() ? sums : folded);
    }
    return sums;
  }

  // While all four squares have terms.
  HWY_INLINE void fold_together(Half& low, Half& high, const Stored* terms,
                                std::int64_t count) const {
    const std::int64_t square = kSide * apart_;
    const auto for_each_step = [&](const auto& visit) {
      for (std::int64_t at = 0; at < count; at += kTerms) {
        const auto lines = lines_from(terms + at + 3 * lead_, terms + square + at + 2 * lead_,
                                      terms + 2 * square + at + lead_, terms + 3 * square + at);
        const auto fetch = [&](std::int64_t half) {
          if (!is_far_ || at * sizeof(Stored) % kCacheLine != 0) return;
#pragma GCC unroll 8
          for (std::int64_t i = 0; i < 2 * kSide; ++i)
            prefetch_line<Level::second>(lines[half * 2 * kSide + i] +
                                         kPrefetchBytes / 2 / sizeof(Stored));
        };
        visit(lines.data(), fetch);
      }
    };
#if OPTRUTH_HAS_AVX512
    // One chain of additions is slower than two, unless the loads crowd the cache.
    if (lead_ > 0) {
      auto wide = hn::Combine(hn::FixedTag<Value, 4 * kSide>(), high, low);
      for_each_step([&](const Stored* const* lines, const auto& fetch) {
        fetch(0);
        wide = fold_wide_squares<Element, kCombiner>(wide, lines);
        fetch(1);
      });
      low = hn::LowerHalf(wide), high = hn::UpperHalf(kTag, wide);
      return;
    }
#endif
    for_each_step([&](const Stored* const* lines, const auto& fetch) {
      fetch(0);
      low = fold_four_squares<Element, kCombiner>(low, lines, 0);
      fetch(1);
      high = fold_four_squares<Element, kCombiner>(high, lines + 2 * kSide, 0);
    });
  }

  HWY_INLINE void fold_line(Value* sums, const Stored* terms) const {
    const std::int64_t square = kSide * apart_;
    const std::int64_t whole = length_ - length_ % kTerms;
    const Stored* const high_terms = terms + 2 * square;
    Half low = fold_apart(hn::LoadU(kTag, sums), terms, {0, 3 * lead_}, {0, 2 * lead_});
    Half high = fold_apart(hn::LoadU(kTag, sums + 2 * kSide), high_terms, {0, lead_}, {0, 0});
    fold_together(low, high, terms, whole - 3 * lead_);
    low = fold_apart(low, terms, {whole, whole}, {whole - lead_, whole});
    high = fold_apart(high, high_terms, {whole - 2 * lead_, whole}, {whole - 3 * lead_, whole});
    for (std::int64_t at = whole; at < length_; at += kSide) {
      const std::int64_t first = std::min(at, length_ - kSide);
      const auto skipped = static_cast<int>(at - first);
      const auto lines = lines_from(terms, terms + square, high_terms, high_terms + square);
      low = fold_squares<Element, kCombiner>(low, lines.data(), first, skipped);
      high = fold_squares<Element, kCombiner>(high, lines.data() + 2 * kSide, first, skipped);
    }
    hn::StoreU(with_canonical_nans(low), kTag, sums);
    hn::StoreU(with_canonical_nans(high), kTag, sums + 2 * kSide);
  }

  // In terms.
  std::int64_t apart_;
  std::int64_t length_;
  std::int64_t lead_;
  bool is_far_;
};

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
  // An odd number spreads the lanes over the cache, if any does.
  if (share_a_set(stretch * pitch) && !share_a_set(pitch)) stretch = (stretch - 1) | 1;
  const bool is_crowded = pitch % 4096 == 0 && kLanes >= 8;
  const bool has_streams = given.next_terms == nullptr && pitch >= 2 * kCacheLine &&
                           stretch * pitch >= 2 * kPrefetchBytes;
  if (has_streams) {
    Stretches<Element, kCombiner>::fold(given, stretch);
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
