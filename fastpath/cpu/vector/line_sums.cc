// Sums of dense lines in their canonical order. Each line is one lane of a vector, so squares of
// terms are transposed in registers on their way to the addition.
#include "fastpath/common/combiners.h"
#include "fastpath/cpu/fold/folder.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/line_sums.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

// Adds kSide terms of each of 2 * kSide lines. A shuffle within the halves of a register is cheap.
template <class Element, class V>
HWY_INLINE V add_squares(V sums, const typename Element::Stored* const* lines, std::int64_t first) {
  const hn::DFromV<V> d;
  const hn::Half<decltype(d)> half;
  const hn::RebindToUnsigned<decltype(d)> words;
  constexpr int kSide = 16 / sizeof(hn::TFromV<V>);
  std::array<hn::Vec<decltype(words)>, kSide> rows;
#pragma GCC unroll 4
  for (int i = 0; i < kSide; ++i) {
    rows[i] = hn::BitCast(words, hn::Combine(d, load<Element>(half, lines[i + kSide] + first),
                                             load<Element>(half, lines[i] + first)));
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
  for (int i = 0; i < kSide; ++i) sums = hn::Add(sums, hn::BitCast(d, rows[i]));
  return sums;
}

template <class Element>
HWY_FLATTEN void add_lines(const LineTotals& given) {
  using Value = fast::ValueOf<Element>;
  using Stored = typename Element::Stored;
  constexpr std::int64_t kSide = 16 / sizeof(Value);
  constexpr std::int64_t kLines = 8;
  constexpr std::int64_t kVectors = kLines / (2 * kSide);
  const hn::FixedTag<Value, 2 * kSide> d;
  const auto [totals, terms, count, pitch, length] = given;
  for (std::int64_t first = 0; first < count; first += kLines) {
    Value* const own = reinterpret_cast<Value*>(totals) + first;
    const std::int64_t taken = std::min(kLines, count - first);
    std::array<const Stored*, kLines> lines;
    std::array<Value, kLines> sums;
    for (std::int64_t i = 0; i < kLines; ++i) {
      lines[i] = reinterpret_cast<const Stored*>(terms) + (first + std::min(i, taken - 1)) * pitch;
      sums[i] = own[std::min(i, taken - 1)];
    }
    std::array<hn::Vec<decltype(d)>, kVectors> vectors;
    for (std::int64_t v = 0; v < kVectors; ++v) vectors[v] = hn::LoadU(d, &sums[v * 2 * kSide]);
    std::int64_t done = 0;
    for (; done + kSide <= length; done += kSide) {
      // The next lines are fetched in the order in which they lie, if they follow one another.
      __builtin_prefetch(lines[0] + kLines * (pitch + done));
      __builtin_prefetch(lines[0] + kLines * (pitch + done + kSide / 2));
#pragma GCC unroll 2
      for (std::int64_t v = 0; v < kVectors; ++v)
        vectors[v] = add_squares<Element>(vectors[v], &lines[v * 2 * kSide], done);
    }
    for (std::int64_t v = 0; v < kVectors; ++v) hn::StoreU(vectors[v], d, &sums[v * 2 * kSide]);
    for (std::int64_t i = 0; i < taken; ++i) {
      for (std::int64_t k = done; k < length; ++k) sums[i] += Element::load(lines[i][k]);
      own[i] = fast::Native<Value>::store(sums[i]);
    }
  }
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
