// Moving bytes. Nothing here knows an element type, so every bit is kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

// Up to the start of a cache line.
inline std::int64_t bytes_to_line(const std::byte* address) {
  return static_cast<std::int64_t>(-reinterpret_cast<std::uintptr_t>(address) % kCacheLine);
}

// In the widest moves of the caller's vector target, which memcpy would not use.
template <std::int64_t kBytes>
[[gnu::always_inline]] inline void move_bytes(std::byte* to, const std::byte* from) {
  using Vector [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = char;
  if constexpr (kBytes < 32) {
    std::memcpy(to, from, kBytes);
  } else {
#pragma GCC unroll 2
    for (std::int64_t i = 0; i < kBytes; i += 32)
      *reinterpret_cast<Vector*>(to + i) = *reinterpret_cast<const Vector*>(from + i);
  }
}

// Copies a cache line or more from memory to memory. Meanwhile it asks for as much at `next_to` and
// `next_from`, which the hardware does not do across pages.
inline void copy_prefetching(std::byte* to, const std::byte* from, std::int64_t bytes,
                             const std::byte* next_to, const std::byte* next_from, Level level) {
  const auto line = [=](std::int64_t i) {
    prefetch_line(next_to + i, level);
    prefetch_line(next_from + i, level);
    move_bytes<kCacheLine>(to + i, from + i);
  };
  for (std::int64_t i = 0; i + kCacheLine < bytes; i += kCacheLine) line(i);
  line(bytes - kCacheLine);
}

// Calls visit(move), where move(to, from) copies `bytes`, which is not 0. Short runs take one or
// two moves of a fixed size, which may overlap, in place of a call to memcpy.
template <class Visit>
[[gnu::always_inline]] inline void with_mover(std::int64_t bytes, const Visit& visit) {
  const auto exact = [&]<std::size_t kSize>() {
    visit([](std::byte* to, const std::byte* from) { std::memcpy(to, from, kSize); });
  };
  const auto paired = [&]<std::int64_t kSize>() {
    visit([last = bytes - kSize](std::byte* to, const std::byte* from) {
      move_bytes<kSize>(to, from);
      move_bytes<kSize>(to + last, from + last);
    });
  };
  if (bytes == 1) return exact.template operator()<1>();
  if (bytes == 2) return exact.template operator()<2>();
  if (bytes == 4) return exact.template operator()<4>();
  if (bytes == 8) return exact.template operator()<8>();
  if (bytes == 16) return exact.template operator()<16>();
  if (bytes < 4) return paired.template operator()<2>();
  if (bytes < 8) return paired.template operator()<4>();
  if (bytes < 16) return paired.template operator()<8>();
  if (bytes <= 32) return paired.template operator()<16>();
  if (bytes <= 64) return paired.template operator()<32>();
  if (bytes <= 128) return paired.template operator()<64>();
  visit([bytes](std::byte* to, const std::byte* from) { std::memcpy(to, from, bytes); });
}

// `count` rows of `bytes` each. Strides are in bytes.
struct RowCopy {
  std::byte* to;
  std::int64_t to_stride;
  const std::byte* from;
  std::int64_t from_stride;
  std::int64_t bytes;
  std::int64_t count;
};
void copy_rows(const RowCopy& rows);
// Writes each row so many times, end to end.
void repeat_rows(const RowCopy& rows, std::int64_t times);

// Row i of a dense list is the one at table + slots[i] * pitch, for each i below `count`.
struct RowGather {
  std::byte* to;
  const std::byte* table;
  std::int64_t pitch;
  const std::uint32_t* slots;
  std::int64_t bytes;
  std::int64_t count;
  // The row of so many slots later is prefetched, so there must be as many past the last.
  std::int64_t ahead = 0;
  // A list that is read next is fetched meanwhile, at so many bytes a row.
  const std::byte* next_list = table;
  std::int64_t next_step = 0;
  // Without `ahead`, the same for the part of the table that is read next.
  const std::byte* next_table = table;
  std::int64_t table_step = 0;
  Level level = Level::first;  // What rows and the list are prefetched into.
};
void gather_rows(const RowGather& rows);

// For a Streamer: copies the whole cache lines at `to`, which starts one if there is any, and
// returns their bytes. That is 0 if this processor has no wide stores that bypass the cache.
// Each line is a step of the upcoming memory.
std::int64_t stream_lines(std::byte* to, const std::byte* from, std::int64_t bytes,
                          std::span<const Upcoming> upcoming);

// Writes first, first + 1 and so on, as integers of 4 or 8 bytes.
void count_up(std::byte* to, std::int64_t width, std::int64_t first, std::int64_t count);

// Does nothing if `to` is `from`.
void parallel_copy(std::byte* to, const std::byte* from, std::int64_t bytes, int threads);

// Writes the `width` bytes at `element`, `count` times.
void fill(std::byte* to, const std::byte* element, std::int64_t width, std::int64_t count);

}  // namespace optruth::cpu
