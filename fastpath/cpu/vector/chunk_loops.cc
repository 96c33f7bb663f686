#include "fastpath/cpu/chunk_loops.h"

#include <cstring>

#include "fastpath/common/bit_tests.h"
#include "fastpath/common/combiners.h"
#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/streamer.h"
#include "fastpath/cpu/tuning.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/chunk_loops.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

// These loops mix element widths, which the compiler vectorizes well in blocks of a fixed length.
// `streams` have an element for each of the result's, and may be prefetched.
template <class Out, class Compute, class... In>
HWY_INLINE void generate(std::byte* to, std::int64_t count, const Compute& compute,
                         const In*... streams) {
  constexpr std::int64_t kLength = 64;
  auto* const out = reinterpret_cast<Out*>(to);
  const bool fetches = !follows_streams_well();
  std::int64_t i = 0;
  for (; i + kLength <= count; i += kLength) {
    const auto fetch = [i]<class T>(const T* stream) {
#pragma GCC unroll 8
      for (std::size_t line = 0; line < kLength * sizeof(T); line += kCacheLine)
        prefetch_line(reinterpret_cast<const std::byte*>(stream + i) + kPrefetchBytes + line);
    };
    if (fetches) fetch(out), (fetch(streams), ...);
#pragma GCC ivdep
    for (std::int64_t j = 0; j < kLength; ++j) out[i + j] = compute(i + j);
  }
  for (; i < count; ++i) out[i] = compute(i);
}

template <class Element, Direction kDirection>
HWY_FLATTEN void compare_chunk(DType dtype, const Chunk& chunk) {
  const auto* const a = reinterpret_cast<const typename Element::Stored*>(chunk.in[0]);
  const auto* const b = reinterpret_cast<const typename Element::Stored*>(chunk.in[1]);
  generate<std::uint8_t>(
      chunk.out, chunk.count,
      [a, b, element = Element(dtype)](std::int64_t i) {
        return fast::holds<kDirection>(element.load(a[i]), element.load(b[i]));
      },
      a, b);
}

// An element is kWords of Word; a complex number is aligned only to its parts.
template <class Word, int kWords>
HWY_FLATTEN void select_chunk(DType /*dtype*/, const Chunk& chunk) {
  const auto* const mask = reinterpret_cast<const std::uint8_t*>(chunk.in[0]);
  const auto* const a = reinterpret_cast<const Word*>(chunk.in[1]);
  const auto* const b = reinterpret_cast<const Word*>(chunk.in[2]);
  generate<Word>(
      chunk.out, chunk.count * kWords,
      [mask, a, b](std::int64_t i) -> Word {
        const Word chosen = Word{0} - (mask[i / kWords] & 1);
        return (a[i] & chosen) | (b[i] & ~chosen);
      },
      a, b);
}

template <class Word, int kWords>
HWY_FLATTEN void nonzero_chunk(DType dtype, const Chunk& chunk) {
  const auto telling = static_cast<Word>(fast::nonzero_bits(dtype));
  if (telling == 0) {
    std::memset(chunk.out, 1, chunk.count);  // The type has no zero.
    return;
  }
  const auto* const x = reinterpret_cast<const Word*>(chunk.in[0]);
  generate<std::uint8_t>(
      chunk.out, chunk.count,
      [x, telling](std::int64_t i) {
        return ((x[i * kWords] | x[i * kWords + kWords - 1]) & telling) != 0;
      },
      x);
}

template <class Word, int kWords>
ChunkLoop word_loop(bool selects) {
  return selects ? select_chunk<Word, kWords> : nonzero_chunk<Word, kWords>;
}

ChunkLoop pick_word_loop(DType dtype, bool selects) {
  if (dtype == DType::c64) return word_loop<std::uint32_t, 2>(selects);
  if (dtype == DType::c128) return word_loop<std::uint64_t, 2>(selects);
  switch (byte_width(dtype)) {
    case 1:
      return word_loop<std::uint8_t, 1>(selects);
    case 2:
      return word_loop<std::uint16_t, 1>(selects);
    case 4:
      return word_loop<std::uint32_t, 1>(selects);
    default:
      return word_loop<std::uint64_t, 1>(selects);
  }
}

template <class Element>
ChunkLoop compare_loop_of(Direction direction) {
  using enum Direction;
  if (direction == eq) return compare_chunk<Element, eq>;
  if (direction == ne) return compare_chunk<Element, ne>;
  return direction == ge ? compare_chunk<Element, ge> : compare_chunk<Element, gt>;
}

ChunkLoop pick_compare_loop(DType dtype, Direction direction) {
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    return compare_loop_of<Element>(direction);
  });
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_compare_loop);
HWY_EXPORT(pick_word_loop);

ChunkLoop compare_loop(DType dtype, Direction direction) {
  return HWY_DYNAMIC_DISPATCH(pick_compare_loop)(dtype, direction);
}

ChunkLoop select_loop(DType dtype) { return HWY_DYNAMIC_DISPATCH(pick_word_loop)(dtype, true); }

ChunkLoop nonzero_loop(DType dtype) { return HWY_DYNAMIC_DISPATCH(pick_word_loop)(dtype, false); }

}  // namespace optruth::cpu
#endif
