#include "fastpath/cpu/streamer.h"

#include <algorithm>
#include <cstring>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

#ifdef __x86_64__

std::int64_t& smallest_streamed_traffic() {
  // A core of an Intel server has few such stores in flight, and prefetching serves it better.
  static std::int64_t bytes = __builtin_cpu_is("amd") ? kStreamedBytes : INT64_MAX;
  return bytes;
}

bool& follows_streams_well() {
  static bool follows = __builtin_cpu_is("amd");
  return follows;
}

Streamer::~Streamer() { _mm_sfence(); }

namespace {

// Less than a cache line, or else more on a processor without wider such stores.
void stream_words(std::byte* to, const std::byte* from, std::int64_t bytes) {
  constexpr std::int64_t kVector = sizeof(__m128i);
  std::int64_t i = 0;
  const auto copy_words = [&](std::int64_t end) {
    for (; i < end; i += Streamer::kWord)
      _mm_stream_si32(reinterpret_cast<int*>(to + i), _mm_cvtsi128_si32(_mm_loadu_si32(from + i)));
  };
  copy_words(std::min(bytes, bytes_to_line(to) % kVector));
  for (; i + kVector <= bytes; i += kVector) {
    _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                     _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
  }
  copy_words(bytes);
}

}  // namespace

void Streamer::copy(std::byte* to, const std::byte* from, std::int64_t bytes,
                    std::span<const Upcoming> upcoming) const {
  const auto copy_part = [&](std::int64_t begin, std::int64_t end) {
    if (begin == end) return;
    if (can_start_at(to) && bytes % kWord == 0)
      return stream_words(to + begin, from + begin, end - begin);
    std::memcpy(to + begin, from + begin, end - begin);
  };
  const std::int64_t head = std::min(bytes, bytes_to_line(to));
  copy_part(0, head);
  copy_part(head + stream_lines(to + head, from + head, bytes - head, upcoming), bytes);
}

#else

std::int64_t& smallest_streamed_traffic() {
  static std::int64_t bytes = INT64_MAX;
  return bytes;
}

bool& follows_streams_well() {
  static bool follows = false;
  return follows;
}

Streamer::~Streamer() = default;

void Streamer::copy(std::byte* to, const std::byte* from, std::int64_t bytes,
                    std::span<const Upcoming> /*upcoming*/) const {
  std::memcpy(to, from, bytes);
}

#endif

void Streamer::copy_fetching(std::byte* to, const std::byte* from, std::int64_t bytes,
                             const std::byte* later) const {
  for_each_block({0, bytes}, kShortestStreamedRun / 2, [&](Range run) {
    prefetch(later + run.begin, run.size());
    copy(to + run.begin, from + run.begin, run.size());
  });
}

}  // namespace optruth::cpu
