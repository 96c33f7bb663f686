// The loops of copy.h that gain from wide registers.
#include <algorithm>

#include "fastpath/cpu/copy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/row_copies.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

constexpr std::int64_t kMove = 32;

// As with_mover(), but a run of middling length needs no call either. Its stores are aligned.
template <class Visit>
HWY_INLINE void with_wide_mover(std::int64_t bytes, const Visit& visit) {
  if (bytes == kMove)
    return visit([](std::byte* to, const std::byte* from) { move_bytes<kMove>(to, from); });
  if (bytes <= 2 * kCacheLine || bytes > 2 * kPrefetchBytes) return with_mover(bytes, visit);
  visit([last = bytes - kCacheLine](std::byte* to, const std::byte* from) {
    auto i = static_cast<std::int64_t>(-reinterpret_cast<std::uintptr_t>(to) % kMove);
    move_bytes<kMove>(to, from);
#pragma GCC unroll 2
    for (; i < last; i += kCacheLine) move_bytes<kCacheLine>(to + i, from + i);
    move_bytes<kCacheLine>(to + last, from + last);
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

HWY_FLATTEN void gather_each_row(const RowGather& rows) {
  with_wide_mover(rows.bytes, [&](const auto move) {
    auto [to, table, pitch, slots, bytes, count, ahead, next_list, next_step] = rows;
    if (ahead == 0) {
      constexpr std::int64_t kBatch = 8;
      for (; count >= kBatch; count -= kBatch, next_list += kBatch * next_step) {
        __builtin_prefetch(next_list);
#pragma GCC unroll 8
        for (std::int64_t i = 0; i < kBatch; ++i, to += bytes) move(to, table + *slots++ * pitch);
      }
      for (; count > 0; --count, to += bytes) move(to, table + *slots++ * pitch);
      return;
    }
    // The hardware follows a longer row by itself.
    const std::int64_t last = std::min(bytes, kPrefetchBytes / 4) - 1;
    for (std::int64_t i = 0; i < count; ++i, to += bytes) {
      const std::byte* const later = table + slots[i + ahead] * pitch;
      __builtin_prefetch(later + last);
      __builtin_prefetch(next_list + i * next_step);
      if (last >= 8) {
        for (std::int64_t line = 0; line < last; line += kCacheLine)
          __builtin_prefetch(later + line);
      }
      move(to, table + slots[i] * pitch);
    }
  });
}

// From a register that is full of the word. The last store of a row may overlap the one before it.
template <class Word, std::int64_t kStep>
HWY_INLINE void repeat_in_steps(const RowCopy& rows, std::int64_t bytes) {
  using Words [[gnu::vector_size(kStep), gnu::aligned(1), gnu::may_alias]] = Word;
  auto [to, to_stride, from, from_stride, word_bytes, count] = rows;
  for (; count > 0; --count, to += to_stride, from += from_stride) {
    Word word;
    std::memcpy(&word, from, sizeof(Word));
    const Words words = Words{} + word;
#pragma GCC unroll 4
    for (std::int64_t i = 0; i < bytes - kStep; i += kStep)
      *reinterpret_cast<Words*>(to + i) = words;
    *reinterpret_cast<Words*>(to + bytes - kStep) = words;
  }
}

template <class Word>
HWY_INLINE void repeat_words(const RowCopy& rows, std::int64_t times) {
  const std::int64_t bytes = times * rows.bytes;
  if (bytes >= kMove) return repeat_in_steps<Word, kMove>(rows, bytes);
  if (bytes >= kMove / 2) return repeat_in_steps<Word, kMove / 2>(rows, bytes);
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

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(copy_each_row);
HWY_EXPORT(gather_each_row);
HWY_EXPORT(repeat_each_row);
HWY_EXPORT(write_counts);

void copy_rows(const RowCopy& rows) { HWY_DYNAMIC_DISPATCH(copy_each_row)(rows); }

void gather_rows(const RowGather& rows) { HWY_DYNAMIC_DISPATCH(gather_each_row)(rows); }

void repeat_rows(const RowCopy& rows, std::int64_t times) {
  HWY_DYNAMIC_DISPATCH(repeat_each_row)(rows, times);
}

void count_up(std::byte* to, std::int64_t width, std::int64_t first, std::int64_t count) {
  HWY_DYNAMIC_DISPATCH(write_counts)(to, width, first, count);
}

}  // namespace optruth::cpu
#endif
