// A tile of a transposition that is too large for the cache. A strip of its rows at a time is put
// together on the stack and streamed out, while the next tile's source is asked for.
#pragma once

#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/streamer.h"

namespace optruth::cpu {

struct StreamedTile {
  static constexpr std::int64_t kBytes = 128 << 10;
  static constexpr std::int64_t kLongestRow = 1 << 10;

  // The outer loop reads densely, and the inner one writes densely. A unit is under kLongRun bytes.
  Block block;
  // Streamed stores should fill their cache lines. So the line in which a row ends is finished with
  // the next tile's columns, and that tile leaves it out.
  bool has_columns_before;
  std::int64_t columns_after;
};

void stream_tile(const Streamer& streamer, const StreamedTile& tile, const Block& next);

}  // namespace optruth::cpu
