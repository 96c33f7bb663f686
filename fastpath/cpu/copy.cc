#include "fastpath/cpu/copy.h"

#include <algorithm>

#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

void copy_rows(const RowCopy& rows) {
  with_mover(rows.bytes, [&](const auto move) {
    // A store of bytes might change anything but a local.
    auto [to, to_stride, from, from_stride, bytes, count] = rows;
#pragma GCC unroll 4
    for (; count > 0; --count, to += to_stride, from += from_stride) move(to, from);
  });
}

namespace {

// From a register that is full of the word. The last store of a row may overlap the one before it.
template <class Word>
void repeat_words(const RowCopy& rows, std::int64_t times) {
  using Vector [[gnu::vector_size(16)]] = Word;
  auto [to, to_stride, from, from_stride, word_bytes, count] = rows;
  const auto each_row = [&](const auto& write) {
    for (; count > 0; --count, to += to_stride, from += from_stride) {
      Word word;
      std::memcpy(&word, from, sizeof(Word));
      const Vector words = Vector{} + word;
      write(reinterpret_cast<const std::byte*>(&words));
    }
  };
  const std::int64_t bytes = times * word_bytes;
  const auto in_steps_of = [&]<std::int64_t kStep>() {
    each_row([&](const std::byte* words) {
#pragma GCC unroll 4
      for (std::int64_t i = 0; i + kStep < bytes; i += kStep) std::memcpy(to + i, words, kStep);
      std::memcpy(to + bytes - kStep, words, kStep);
    });
  };
  if (bytes >= 16) return in_steps_of.template operator()<16>();
  in_steps_of.template operator()<sizeof(Word)>();
}

}  // namespace

void repeat_rows(const RowCopy& rows, std::int64_t times) {
  if (times * rows.bytes <= kPrefetchBytes) {
    if (rows.bytes == 1) return repeat_words<std::uint8_t>(rows, times);
    if (rows.bytes == 2) return repeat_words<std::uint16_t>(rows, times);
    if (rows.bytes == 4) return repeat_words<std::uint32_t>(rows, times);
    if (rows.bytes == 8) return repeat_words<std::uint64_t>(rows, times);
  }
  for (std::int64_t i = 0; i < rows.count; ++i)
    fill(rows.to + i * rows.to_stride, rows.from + i * rows.from_stride, rows.bytes, times);
}

void parallel_copy(std::byte* to, const std::byte* from, std::int64_t bytes, int threads) {
  if (to == from) return;
  parallel_ranges(bytes, 2 * bytes, threads, [&](Range part) {
    std::memcpy(to + part.begin, from + part.begin, part.size());
  });
}

void fill(std::byte* to, const std::byte* element, std::int64_t width, std::int64_t count) {
  const std::int64_t bytes = width * count;
  if (bytes == 0) return;
  if (std::count(element, element + width, *element) == width) {
    std::memset(to, static_cast<int>(*element), bytes);
    return;
  }
  std::memcpy(to, element, width);
  // Doubles the pattern until it fills a tile, which then stays in the cache.
  for (std::int64_t done = width, pattern = width; done < bytes;) {
    const std::int64_t step = std::min(pattern, bytes - done);
    std::memcpy(to + done, to, step);
    done += step;
    if (pattern < kTileBytes) pattern = done;
  }
}

}  // namespace optruth::cpu
