// Asking for memory before it is needed. An address need not be valid.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

// Of the cache. A core can wait for several times as many lines to reach its second level as its
// first, so that is the one for scattered rows that come from memory. The numbers are the
// compiler's.
enum class Level : std::uint8_t { first = 3, second = 2 };

template <Level kLevel = Level::first>
[[gnu::always_inline]] inline void prefetch_line(const void* address) {
  __builtin_prefetch(address, 0, static_cast<int>(kLevel));
  // GCC holds that a function which only prefetches has no effect, and drops the calls to it.
  asm volatile("");
}

[[gnu::always_inline]] inline void prefetch_line(const void* address, Level level) {
  level == Level::first ? prefetch_line(address) : prefetch_line<Level::second>(address);
}

// For an op that touches so many bytes.
inline Level level_for(std::int64_t bytes) {
  return bytes > kFarBytes ? Level::second : Level::first;
}

inline constexpr std::int64_t kMostRowsAhead = 64;

// How many scattered rows ahead to ask for.
constexpr std::int64_t rows_ahead(std::int64_t row_bytes, Level level) {
  return level == Level::first
             ? std::clamp<std::int64_t>(kPrefetchBytes / row_bytes, 1, kMostRowsAhead / 2)
             : std::clamp<std::int64_t>(4 * kPrefetchBytes / row_bytes, 1, kMostRowsAhead);
}

// Memory that a loop asks for as it goes, so many bytes with each of its steps. A burst of requests
// would stall it.
struct Upcoming {
  const std::byte* start = nullptr;
  std::int64_t step = kCacheLine;
  Level level = Level::first;

  [[gnu::always_inline]] void fetch(std::int64_t first_step, std::int64_t steps) const {
    for (std::int64_t i = 0; i < steps * step; i += kCacheLine)
      prefetch_line(start + first_step * step + i, level);
  }
};

inline void prefetch(const std::byte* start, std::int64_t bytes) {
  for (std::int64_t i = 0; i < bytes; i += kCacheLine) prefetch_line<Level::second>(start + i);
}

}  // namespace optruth::cpu
