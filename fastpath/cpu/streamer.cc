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

std::int64_t& smallest_streamed_result() {
  // A core of an Intel server has few such stores in flight, and prefetching serves it better.
  static std::int64_t bytes = __builtin_cpu_is("amd") ? kStreamedBytes : INT64_MAX;
  return bytes;
}

bool& follows_streams_well() {
  static bool follows = __builtin_cpu_is("amd");
  return follows;
}

Streamer::~Streamer() { _mm_sfence(); }

void Streamer::copy(std::byte* to, const std::byte* from, std::int64_t bytes) const {
  constexpr std::int64_t kVector = sizeof(__m128i);
  std::int64_t i = 0;
  const auto copy_words = [&](std::int64_t end) {
    for (; i < end; i += kWord)
      _mm_stream_si32(reinterpret_cast<int*>(to + i), _mm_cvtsi128_si32(_mm_loadu_si32(from + i)));
  };
  copy_words(std::min<std::int64_t>(bytes, -reinterpret_cast<std::uintptr_t>(to) % kVector));
  const auto copy_vectors = [&](std::int64_t end) {
    for (; i + kVector <= end; i += kVector) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
    }
  };
  copy_vectors(std::min<std::int64_t>(bytes, -reinterpret_cast<std::uintptr_t>(to) % kCacheLine));
  i += stream_lines(to + i, from + i, bytes - i);
  copy_vectors(bytes);
  copy_words(bytes);
}

#else

std::int64_t& smallest_streamed_result() {
  static std::int64_t bytes = INT64_MAX;
  return bytes;
}

bool& follows_streams_well() {
  static bool follows = false;
  return follows;
}

Streamer::~Streamer() = default;

void Streamer::copy(std::byte* to, const std::byte* from, std::int64_t bytes) const {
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
