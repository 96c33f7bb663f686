// Stores that bypass the cache. An ordinary store first reads its line from memory, which is a
// third of the traffic of a large copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "fastpath/cpu/prefetch.h"

namespace optruth::cpu {

// Plans that touch so many bytes or more stream their results on this processor, and take their
// operands to come from memory. Tests lower it.
std::int64_t& smallest_streamed_traffic();

// Whether the processor runs far enough ahead of a dense stream by itself. Tests turn it round.
bool& follows_streams_well();

// Whether a plan streams a result. One that is a small part of the traffic would gain too little.
inline bool streams_result(std::int64_t written, std::int64_t read) {
  return written + read >= smallest_streamed_traffic() && 4 * written >= read;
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

  // Runs should be long or adjacent, so that lines fill. Unless `to` and `bytes` are multiples of
  // kWord, the lines at either end get ordinary stores.
  void copy(std::byte* to, const std::byte* from, std::int64_t bytes,
            std::span<const Upcoming> upcoming = {}) const;
  // Meanwhile it asks for as much memory at `later`, which is not needed at once.
  void copy_fetching(std::byte* to, const std::byte* from, std::int64_t bytes,
                     const std::byte* later) const;
};

}  // namespace optruth::cpu
