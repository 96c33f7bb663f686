// Stores that bypass the cache. An ordinary store first reads its line from memory, which is a
// third of the traffic of a large copy.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace optruth::cpu {

// Plans stream results of so many bytes or more, on this processor. Tests lower it.
std::int64_t& smallest_streamed_result();

// Whether the processor runs far enough ahead of a dense stream by itself. Tests turn it round.
bool& follows_streams_well();

// Whether a plan streams a result. One that is made from little else would stay in the cache
// longer.
inline bool streams_result(std::int64_t written, std::int64_t read) {
  return std::min(written, (written + read) / 2) >= smallest_streamed_result();
}

// One thread's streamed stores, which other threads see once it is destroyed.
class Streamer {
 public:
  Streamer() = default;
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  ~Streamer();

  // The narrowest such store. An ordinary one to a line that is being streamed is very slow.
  static constexpr std::int64_t kWord = 4;

  static bool can_start_at(const std::byte* to) {
    return reinterpret_cast<std::uintptr_t>(to) % kWord == 0;
  }

  // `to` and `bytes` are multiples of kWord. Runs should be long or adjacent, so that lines fill.
  void copy(std::byte* to, const std::byte* from, std::int64_t bytes) const;
  // Meanwhile it asks for as much memory at `later`, so that the loads and the stores overlap.
  void copy_fetching(std::byte* to, const std::byte* from, std::int64_t bytes,
                     const std::byte* later) const;
};

}  // namespace optruth::cpu
