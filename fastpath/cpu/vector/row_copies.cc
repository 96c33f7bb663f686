// The loops of copy.h that gain from wide registers.
#include <algorithm>
#include <bit>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/row_copies.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::int64_t kMove = 32;

// As with_mover(), but a run of middling length needs no call either. Its stores are aligned.
template <class Visit>
HWY_INLINE void with_wide_mover(std::int64_t bytes, const Visit& visit) {
  if (bytes == kMove)
    return visit([](std::byte* to, const std::byte* from) { move_bytes<kMove>(to, from); });
  if (bytes > kCacheLine && bytes <= kCacheLine + kMove) {
    return visit([last = bytes - kMove](std::byte* to, const std::byte* from) {
      move_bytes<kCacheLine>(to, from);
      move_bytes<kMove>(to + last, from + last);
    });
  }
  if (bytes <= 2 * kCacheLine || bytes > 2 * kPrefetchBytes) return with_mover(bytes, visit);
  visit([last = bytes - kCacheLine](std::byte* to, const std::byte* from) {
    const hn::CappedTag<std::uint8_t, kCacheLine> d;
    const auto move_line = [&](std::int64_t i) {
      if constexpr (hn::MaxLanes(d) == kCacheLine && !HWY_HAVE_SCALABLE) {
        hn::StoreU(hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(from + i)), d,
                   reinterpret_cast<std::uint8_t*>(to + i));
      } else {
        move_bytes<kCacheLine>(to + i, from + i);
      }
    };
    std::int64_t i = 1 + bytes_to_line(to + 1);
    move_line(0);
#pragma GCC unroll 2
    for (; i < last; i += kCacheLine) move_line(i);
    move_line(last);
  });
}

HWY_FLATTEN void copy_each_row(const RowCopy& rows) {
  with_wide_mover(rows.bytes, [&](const auto move) {
    // A store of bytes might change anything but a local.
    auto [to, to_stride, from, from_stride, bytes, count] = rows;
#pragma GCC unroll 4
    for (; count > 0; --count, to += to_stride, from += from_stride) move(to, from);
  });
}

// Asks for what later batches need once in each batch of rows. kBytes is that of a row and its
// pitch, which then take no multiplying, or else 0.
template <std::int64_t kBytes, class Move>
HWY_INLINE void gather_in_batches(const RowGather& rows, const Move move) {
  constexpr std::int64_t kBatch = 8;
  auto [to, table, pitch, slots, bytes, count, ahead, next_list, next_step, next_table, table_step,
        level] = rows;
  if constexpr (kBytes > 0) pitch = bytes = kBytes;
  // Such a row may end in another cache line.
  const bool straddles =
      kBytes == 0 && bytes > 8 &&
      (reinterpret_cast<std::uintptr_t>(table) | pitch) % std::bit_ceil<std::uint64_t>(bytes) != 0;
  const std::int64_t last = bytes - 1;
  for (; count >= kBatch; count -= kBatch, next_list += kBatch * next_step) {
    prefetch_line(next_list, level);
    if (ahead != 0) {
      const auto fetch = [&, table = table, pitch = pitch, later = slots + ahead]<Level kLevel>() {
#pragma GCC unroll 8
        for (std::int64_t i = 0; i < kBatch; ++i) {
          prefetch_line<kLevel>(table + later[i] * pitch);
          if (straddles) prefetch_line<kLevel>(table + later[i] * pitch + last);
        }
      };
      level == Level::first ? fetch.template operator()<Level::first>()
                            : fetch.template operator()<Level::second>();
    } else if (table_step != 0) {
      Upcoming{next_table, table_step, Level::second}.fetch(0, kBatch);
      next_table += kBatch * table_step;
    }
#pragma GCC unroll 8
    for (std::int64_t i = 0; i < kBatch; ++i, to += bytes) move(to, table + *slots++ * pitch);
  }
  for (; count > 0; --count, to += bytes) move(to, table + *slots++ * pitch);
}

template <std::int64_t... kSizes>
HWY_INLINE bool gathers_elements(const RowGather& rows) {
  return rows.pitch == rows.bytes &&
         ((rows.bytes == kSizes &&
           (gather_in_batches<kSizes>(
                rows, [](std::byte* to, const std::byte* from) { std::memcpy(to, from, kSizes); }),
            true)) ||
          ...);
}

HWY_FLATTEN void gather_each_row(const RowGather& rows) {
  if (gathers_elements<4, 2, 8, 1>(rows)) return;
  with_wide_mover(rows.bytes, [&](const auto move) {
    if (rows.ahead == 0 || rows.bytes <= kCacheLine) return gather_in_batches<0>(rows, move);
    auto [to, table, pitch, slots, bytes, count, ahead, next_list, next_step, next_table,
          table_step, level] = rows;
    // The hardware follows a longer row by itself.
    const std::int64_t last = std::min(bytes, kPrefetchBytes / 4) - 1;
    for (std::int64_t i = 0; i < count; ++i, to += bytes) {
      const std::byte* const later = table + slots[i + ahead] * pitch;
      prefetch_line(later + last, level);
      prefetch_line(next_list + i * next_step, level);
      for (std::int64_t line = 0; line < last; line += kCacheLine)
        prefetch_line(later + line, level);
      move(to, table + slots[i] * pitch);
    }
  });
}

// From a register that is full of the word. The last store of a row may overlap the one before it.
// A short row takes kStores of them, and any other a loop.
template <class Word, std::int64_t kStep, std::int64_t kStores = 0>
HWY_INLINE void repeat_in_steps(const RowCopy& rows, std::int64_t bytes) {
  using Words [[gnu::vector_size(kStep), gnu::aligned(1), gnu::may_alias]] = Word;
  auto [to, to_stride, from, from_stride, word_bytes, count] = rows;
  for (; count > 0; --count, to += to_stride, from += from_stride) {
    Word word;
    std::memcpy(&word, from, sizeof(Word));
    const Words words = Words{} + word;
#pragma GCC unroll 4
    for (std::int64_t i = 0; i < (kStores > 0 ? kStores * kStep : bytes) - kStep; i += kStep)
      *reinterpret_cast<Words*>(to + i) = words;
    *reinterpret_cast<Words*>(to + bytes - kStep) = words;
  }
}

template <class Word>
HWY_INLINE void repeat_words(const RowCopy& rows, std::int64_t times) {
  const std::int64_t bytes = times * rows.bytes;
  if (bytes > 3 * kMove) return repeat_in_steps<Word, kMove>(rows, bytes);
  if (bytes > 2 * kMove) return repeat_in_steps<Word, kMove, 3>(rows, bytes);
  if (bytes > kMove) return repeat_in_steps<Word, kMove, 2>(rows, bytes);
  if (bytes == kMove) return repeat_in_steps<Word, kMove, 1>(rows, bytes);
  if (bytes >= kMove / 2) return repeat_in_steps<Word, kMove / 2, 2>(rows, bytes);
  repeat_in_steps<Word, sizeof(Word)>(rows, bytes);
}

void repeat_each_row(const RowCopy& rows, std::int64_t times) {
  if (rows.bytes == 1) return repeat_words<std::uint8_t>(rows, times);
  if (rows.bytes == 2) return repeat_words<std::uint16_t>(rows, times);
  if (rows.bytes == 4) return repeat_words<std::uint32_t>(rows, times);
  if (rows.bytes == 8) return repeat_words<std::uint64_t>(rows, times);
  for (std::int64_t i = 0; i < rows.count; ++i) {
    std::byte* const to = rows.to + i * rows.to_stride;
    const std::byte* const from = rows.from + i * rows.from_stride;
    rows.bytes < kMove ? fill(to, from, rows.bytes, times)
                       : copy_each_row({to, rows.bytes, from, 0, rows.bytes, times});
  }
}

template <class Word>
HWY_INLINE void count_words(Word* to, Word next, std::int64_t count) {
#pragma GCC unroll 4
  for (std::int64_t i = 0; i < count; ++i) to[i] = next++;
}

void write_counts(std::byte* to, std::int64_t width, std::int64_t first, std::int64_t count) {
  if (width == 4)
    return count_words<std::uint32_t>(reinterpret_cast<std::uint32_t*>(to), first, count);
  count_words<std::uint64_t>(reinterpret_cast<std::uint64_t*>(to), first, count);
}

std::int64_t stream_each_line(std::byte* to, const std::byte* from, std::int64_t bytes,
                              std::span<const Upcoming> upcoming) {
  const hn::CappedTag<std::uint8_t, kCacheLine> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  const std::int64_t lines = lanes >= kMove ? bytes / kCacheLine : 0;
  const auto stream_line = [=](std::int64_t line) {
    for (std::int64_t i = line * kCacheLine; i < (line + 1) * kCacheLine; i += lanes)
      hn::Stream(hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(from + i)), d,
                 reinterpret_cast<std::uint8_t*>(to + i));
  };
  constexpr std::int64_t kTogether = 4;
  std::int64_t line = 0;
  for (; line + kTogether <= lines; line += kTogether) {
    for (const Upcoming memory : upcoming) memory.fetch(line, kTogether);
#pragma GCC unroll 4
    for (std::int64_t i = 0; i < kTogether; ++i) stream_line(line + i);
  }
  for (; line < lines; ++line) stream_line(line);
  return lines * kCacheLine;
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(copy_each_row);
HWY_EXPORT(gather_each_row);
HWY_EXPORT(repeat_each_row);
HWY_EXPORT(write_counts);
HWY_EXPORT(stream_each_line);

void copy_rows(const RowCopy& rows) { HWY_DYNAMIC_DISPATCH(copy_each_row)(rows); }

void gather_rows(const RowGather& rows) { HWY_DYNAMIC_DISPATCH(gather_each_row)(rows); }

void repeat_rows(const RowCopy& rows, std::int64_t times) {
  HWY_DYNAMIC_DISPATCH(repeat_each_row)(rows, times);
}

std::int64_t stream_lines(std::byte* to, const std::byte* from, std::int64_t bytes,
                          std::span<const Upcoming> upcoming) {
  return HWY_DYNAMIC_DISPATCH(stream_each_line)(to, from, bytes, upcoming);
}

void count_up(std::byte* to, std::int64_t width, std::int64_t first, std::int64_t count) {
  HWY_DYNAMIC_DISPATCH(write_counts)(to, width, first, count);
}

}  // namespace optruth::cpu
#endif
