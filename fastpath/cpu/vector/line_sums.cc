// Sums of dense lines in their canonical order. Each line is one lane of a vector, so squares of
// terms are transposed in registers on their way to the addition.
#include "fastpath/common/combiners.h"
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

// Adds kSide terms of each of 2 * kSide lines, but for the first `skipped`. A shuffle within the
// halves of a register is cheap.
template <class Element, class V>
HWY_INLINE V add_squares(V sums, const typename Element::Stored* const* lines, std::int64_t first,
                         int skipped = 0) {
  const hn::DFromV<V> d;
  const hn::RebindToUnsigned<decltype(d)> words;
  constexpr int kSide = 16 / sizeof(hn::TFromV<V>);
  std::array<hn::Vec<decltype(words)>, kSide> rows;
#pragma GCC unroll 4
  for (int i = 0; i < kSide; ++i) {
    // Narrow terms are joined first, so that one instruction widens both lines'.
    const hn::Rebind<typename Element::Stored, decltype(d)> stored;
    const hn::Half<decltype(stored)> half;
    rows[i] = hn::BitCast(
        words, widen<Element>(d, hn::Combine(stored, hn::LoadU(half, lines[i + kSide] + first),
                                             hn::LoadU(half, lines[i] + first))));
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
    if (i >= skipped) sums = hn::Add(sums, hn::BitCast(d, rows[i]));
  }
  return sums;
}

// Adds lines from `first` on. Each vector is a chain of additions, so several hide their time.
template <class Element, std::int64_t kVectors>
HWY_INLINE void add_some_lines(const LineTotals& given, std::int64_t first) {
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  constexpr std::int64_t kSide = 16 / sizeof(Value);
  constexpr std::int64_t kLanes = 2 * kSide;
  constexpr std::int64_t kLines = kLanes * kVectors;
  constexpr std::int64_t kStride = 4 * kSide;
  const hn::FixedTag<Value, kLanes> d;
  const auto [totals, terms, count, pitch, length, next_terms] = given;
  const std::int64_t taken = std::min(kLines, count - first);
  std::array<const Stored*, kLines> lines;
  lines[0] = reinterpret_cast<const Stored*>(terms) + first * pitch;
#pragma GCC unroll 16
  for (std::int64_t i = 1; i < kLines; ++i) lines[i] = lines[i - 1] + (i < taken ? pitch : 0);
  Value* const own = reinterpret_cast<Value*>(totals) + first;
  std::array<Value, kLines> padded{};
  Value* const sums = taken == kLines ? own : padded.data();
  if (sums != own) std::copy_n(own, taken, sums);
  std::array<hn::Vec<decltype(d)>, kVectors> vectors;
  const auto for_each_vector = [&](const auto& visit) {
#pragma GCC unroll 4
    for (std::int64_t v = 0; v < kVectors; ++v) visit(vectors[v], v * kLanes);
  };
  for_each_vector([&](auto& vector, std::int64_t line) { vector = hn::LoadU(d, sums + line); });
  // The hardware follows long lines. After short ones, the next are fetched in the order in which
  // they lie.
  const bool is_short = pitch * std::int64_t{sizeof(Stored)} <= kPrefetchBytes;
  const Stored* next = first + kLines < count || next_terms == nullptr
                           ? lines[0] + kLines * pitch
                           : reinterpret_cast<const Stored*>(next_terms);
  const auto add = [&]<std::int64_t kTerms>(std::int64_t done) {
    for_each_vector([&](auto& vector, std::int64_t line) {
      if (is_short) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kLanes * kTerms; i += kCacheLine / sizeof(Stored))
          prefetch_line(next + i);
        next += kLanes * kTerms;
      }
#pragma GCC unroll 4
      for (std::int64_t k = 0; k < kTerms; k += kSide)
        vector = add_squares<Element>(vector, &lines[line], done + k);
    });
  };
  std::int64_t done = 0;
  // A vector takes up to a cache line at once from each of its lines, which may all share one cache
  // set.
  for (; done + kStride <= length; done += kStride) add.template operator()<kStride>(done);
  for (; done + kSide <= length; done += kSide) add.template operator()<kSide>(done);
  for_each_vector([&](auto& vector, std::int64_t line) {
    if (done < length)
      vector = add_squares<Element>(vector, &lines[line], length - kSide,
                                    static_cast<int>(done + kSide - length));
    hn::StoreU(with_canonical_nans(vector), d, sums + line);
  });
  if (sums != own) std::copy_n(sums, taken, own);
}

template <class Element>
HWY_FLATTEN void add_lines(const LineTotals& given) {
  constexpr std::int64_t kLanes = 32 / sizeof(fast::ValueOf<Element>);
  std::int64_t first = 0;
  // A cache set has room for eight lines.
  const bool share_a_set =
      given.pitch * sizeof(typename Element::Stored) % 4096 == 0 && kLanes >= 8;
  for (; !share_a_set && given.lines - first > kLanes; first += 2 * kLanes)
    add_some_lines<Element, 2>(given, first);
  for (; first < given.lines; first += kLanes) add_some_lines<Element, 1>(given, first);
}

LineLoop pick_sums(const FoldKind& kind) {
  if (kind.combiner != Combiner::add) return nullptr;
  if (kind.sum == DType::f64)
    return kind.term == kind.sum ? add_lines<fast::Native<double>> : nullptr;
  if (kind.sum != DType::f32) return nullptr;
  if (kind.term == DType::bf16) return add_lines<fast::BFloat16>;
  if (kind.term == DType::f16) return add_lines<fast::Float16>;
  return kind.term == kind.sum ? add_lines<fast::Native<float>> : nullptr;
}

#else

LineLoop pick_sums(const FoldKind& /*kind*/) { return nullptr; }

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_sums);

LineLoop ordered_line_loop(const FoldKind& kind) { return HWY_DYNAMIC_DISPATCH(pick_sums)(kind); }

}  // namespace optruth::cpu
#endif
