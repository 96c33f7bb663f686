#include "fastpath/cpu/block_copy.h"

#include <algorithm>

#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/transpose.h"
#include "fastpath/cpu/tuning.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/block_copy.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

// A unit may be several elements, so it need not be aligned.
template <class Word>
struct Unaligned {
  using Type [[gnu::aligned(1), gnu::may_alias]] = Word;
};

// Calls visit(first) on steps that cover [0, size). The last may overlap the one before it.
template <std::int64_t kStep, class Visit>
HWY_INLINE void cover(std::int64_t size, const Visit& visit) {
  for (std::int64_t next = 0; next < size; next += kStep) visit(std::min(next, size - kStep));
}

struct Transposition {
  std::byte* to;
  std::int64_t to_pitch;
  const std::byte* from;
  std::int64_t from_pitch;
};

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
// As transpose_block(), on one square above another, in the two halves of wider registers.
template <class Word>
HWY_INLINE void transpose_two_squares(const Transposition& t) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr int kSide = BlockLoops::kSquareBytes / sizeof(Word);
  const hn::FixedTag<Word, 2 * kSide> d;
  const hn::FixedTag<std::uint8_t, 2 * BlockLoops::kSquareBytes> bytes;
  const auto load = [&](int i) {
    return hn::LoadU(hn::Half<decltype(bytes)>(),
                     reinterpret_cast<const std::uint8_t*>(t.from + i * t.from_pitch));
  };
  std::array<hn::Vec<decltype(d)>, kSide> rows;
#pragma GCC unroll 16
  for (int i = 0; i < kSide; ++i)
    rows[i] = hn::BitCast(d, hn::Combine(bytes, load(i + kSide), load(i)));
#pragma GCC unroll 4
  for (int done = 1; done < kSide; done *= 2) {
    const auto before = rows;
#pragma GCC unroll 8
    for (int i = 0; i < kSide / 2; ++i) {
      rows[2 * i] = hn::InterleaveLower(d, before[i], before[i + kSide / 2]);
      rows[2 * i + 1] = hn::InterleaveUpper(d, before[i], before[i + kSide / 2]);
    }
  }
#pragma GCC unroll 16
  for (int j = 0; j < kSide; ++j)
    hn::StoreU(hn::BitCast(bytes, rows[j]), bytes,
               reinterpret_cast<std::uint8_t*>(t.to + j * t.to_pitch));
}
#endif

template <class Word>
HWY_NOINLINE HWY_FLATTEN void transpose_squares(const Transposition& given, std::int64_t from_rows,
                                                std::int64_t to_rows) {
  constexpr std::int64_t kUnit = sizeof(Word);
  constexpr std::int64_t kSide = BlockLoops::kSquareBytes / kUnit;
  const Transposition t = given;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  if (from_rows >= 2 * kSide) {
    return cover<2 * kSide>(from_rows, [&](std::int64_t row) {
      cover<kSide>(to_rows, [&](std::int64_t column) {
        // The hardware does not follow so many short streams. Four steps ask for the lines of later
        // rows.
        const std::byte* const later =
            t.from + (row + 4 * kSide + column / kSide % 4 * kSide / 2) * t.from_pitch +
            column * kUnit;
#pragma GCC unroll 8
        for (std::int64_t i = 0; i < kSide / 2; ++i) prefetch_line(later + i * t.from_pitch);
        transpose_two_squares<Word>({t.to + column * t.to_pitch + row * kUnit, t.to_pitch,
                                     t.from + row * t.from_pitch + column * kUnit, t.from_pitch});
      });
    });
  }
#endif
  cover<kSide>(from_rows, [&](std::int64_t row) {
    cover<kSide>(to_rows, [&](std::int64_t column) {
      std::byte* const to = t.to + column * t.to_pitch + row * kUnit;
      const std::byte* const from = t.from + row * t.from_pitch + column * kUnit;
      transpose_block<Word>([&](int j) { return to + j * t.to_pitch; },
                            [&](int i) { return from + i * t.from_pitch; });
    });
  });
}

// Rows a power of two apart share a cache set. So where the written rows lie far apart, they are
// put together on the stack, and each line is touched once on either side.
template <class Word>
void copy_transposed(const Block& block) {
  constexpr std::int64_t kUnit = sizeof(Word);
  constexpr std::int64_t kLine = kCacheLine / kUnit;
  constexpr std::int64_t kRun = 4 * kCacheLine;
  const Transposition t{block.to, block.outer.strides[kTo], block.from, block.inner.strides[kFrom]};
  const std::int64_t from_rows = block.inner.size;
  const std::int64_t to_rows = block.outer.size;
  if (t.to_pitch <= 5 * kRun || from_rows * kUnit < kRun || to_rows < kLine)
    return transpose_squares<Word>(t, from_rows, to_rows);
  alignas(kCacheLine) std::array<std::byte, kLine * kRun> stage;
  cover<kRun / kUnit>(from_rows, [&](std::int64_t row) {
    cover<kLine>(to_rows, [&](std::int64_t column) {
      transpose_squares<Word>(
          {stage.data(), kRun, t.from + row * t.from_pitch + column * kUnit, t.from_pitch},
          kRun / kUnit, kLine);
      for (std::int64_t j = 0; j < kLine; ++j) {
        std::byte* const to = t.to + (column + j) * t.to_pitch + row * kUnit;
        std::memcpy(to, stage.data() + j * kRun, kRun);
        // Each row is then on a page of its own, which are too many for the hardware to follow.
        if (t.to_pitch > 2 * kPrefetchBytes) prefetch(to + kRun, kRun);
      }
    });
  });
}

// The compiler vectorizes these two, since it knows the strides.
template <class Word, int kStride>
void copy_spaced(const Block& block) {
  using Unit = typename Unaligned<Word>::Type;
  const std::int64_t count = block.inner.size;
  for (std::int64_t row = 0; row < block.outer.size; ++row) {
    auto* const to = reinterpret_cast<Unit*>(block.to + row * block.outer.strides[kTo]);
    const auto* const from =
        reinterpret_cast<const Unit*>(block.from + row * block.outer.strides[kFrom]);
#pragma GCC ivdep
    for (std::int64_t i = 0; i < count; ++i) to[i] = from[i * kStride];
  }
}

template <class Word, int... kLane>
HWY_INLINE void reverse_in_steps(const Block& block,
                                 std::integer_sequence<int, kLane...> /*lanes*/) {
  constexpr int kStep = sizeof...(kLane);
  using Words [[gnu::vector_size(kStep * sizeof(Word)), gnu::aligned(1), gnu::may_alias]] = Word;
  constexpr std::int64_t kUnit = sizeof(Word);
  auto [to, from, outer, inner] = block;
  for (; outer.size > 0; --outer.size, to += outer.strides[kTo], from += outer.strides[kFrom]) {
    cover<kStep>(inner.size, [to = to, from = from](std::int64_t i) {
      const Words words = *reinterpret_cast<const Words*>(from - (i + kStep - 1) * kUnit);
      *reinterpret_cast<Words*>(to + i * kUnit) =
          __builtin_shufflevector(words, words, (kStep - 1 - kLane)...);
    });
  }
}

// The compiler's own loop would leave all of a short row to its slow tail.
template <class Word, int kStep = std::clamp(HWY_MAX_BYTES, 16, 32) / sizeof(Word)>
HWY_FLATTEN void copy_reversed(const Block& block) {
  if (block.inner.size * sizeof(Word) >= kLongRun) return copy_spaced<Word, -1>(block);
  if constexpr (kStep > 2) {
    if (block.inner.size < kStep) return copy_reversed<Word, kStep / 2>(block);
  }
  reverse_in_steps<Word>(block, std::make_integer_sequence<int, kStep>());
}

template <class Word, int kWays>
void copy_interleaved(const Block& block) {
  using Unit = typename Unaligned<Word>::Type;
  auto* const to = reinterpret_cast<Unit*>(block.to);
  const std::byte* const from = block.from;
  const std::int64_t count = block.outer.size;
  const std::int64_t pitch = block.inner.strides[kFrom];
  std::int64_t first = 0;
  // For these, the compiler's own loop takes several times the shuffles.
  if constexpr (kWays == 3 && sizeof(Word) == 1) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<Word> d;
    const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
    for (; first + lanes <= count; first += lanes) {
      const auto load = [&](int way) {
        return hn::LoadU(d, reinterpret_cast<const Word*>(from + way * pitch) + first);
      };
      hn::StoreInterleaved3(load(0), load(1), load(2), d, reinterpret_cast<Word*>(to) + 3 * first);
    }
  }
#pragma GCC ivdep
  for (std::int64_t i = first; i < count; ++i) {
#pragma GCC unroll 4
    for (int way = 0; way < kWays; ++way)
      to[i * kWays + way] = reinterpret_cast<const Unit*>(from + way * pitch)[i];
  }
}

template <class Word>
constexpr BlockLoops kLoops = {
    copy_transposed<Word>,
    copy_reversed<Word>,
    {nullptr, nullptr, copy_spaced<Word, 2>, copy_spaced<Word, 3>, copy_spaced<Word, 4>},
    {nullptr, nullptr, copy_interleaved<Word, 2>, copy_interleaved<Word, 3>,
     copy_interleaved<Word, 4>}};

const BlockLoops* pick_loops(std::int64_t unit) {
  if (unit == 1) return &kLoops<std::uint8_t>;
  if (unit == 2) return &kLoops<std::uint16_t>;
  if (unit == 4) return &kLoops<std::uint32_t>;
  return unit == 8 ? &kLoops<std::uint64_t> : nullptr;
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loops);

const BlockLoops* block_loops(std::int64_t unit) { return HWY_DYNAMIC_DISPATCH(pick_loops)(unit); }

}  // namespace optruth::cpu
#endif
