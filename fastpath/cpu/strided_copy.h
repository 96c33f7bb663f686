#pragma once

#include <cstddef>

#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

// A copy along nested loops, whose strides may be zero or negative. It is cut into tiles of two
// loops: the one that writes most densely and, in a transposition, the one that reads most densely,
// so that a tile uses whole cache lines on both sides.
class StridedCopy {
 public:
  // Strides are in elements, and no loop is empty. The last loop writes most densely.
  StridedCopy(const fast::Loops& loops, std::int64_t element_bytes);

  void run(std::byte* to, const std::byte* from, int threads) const;

  std::int64_t tiles() const { return tiles_; }
  void copy_tile(std::int64_t tile, std::byte* to, const std::byte* from) const {
    copier_(block_of(tile, to, from));
  }

 private:
  enum class Stores : std::uint8_t {
    cached,
    streamed,  // Long units, as they are read.
    staged,    // A tile of a transposition is put together in the cache, and then streamed.
    pieces,    // The same for any other short units, a small piece of the result at a time.
  };

  Block block_of(std::int64_t tile, std::byte* to, const std::byte* from) const;
  bool suits_streamed_tiles() const;
  bool suits_streamed_pieces(std::int64_t bytes) const;
  void stream_pieces(Range tiles, std::byte* to, const std::byte* from) const;
  void stream_tiles(Range tiles, std::byte* to, const std::byte* from) const;
  void stream_staged_tiles(Range tiles, std::byte* to, const std::byte* from) const;

  std::int64_t unit_;  // The bytes that move as one. Strides below are in bytes.
  fast::Loops outer_;
  fast::Loop rows_;
  fast::Loop columns_;
  std::int64_t tile_rows_;
  std::int64_t tile_columns_;
  std::int64_t tiles_;
  bool transposes_ = false;
  Stores stores_ = Stores::cached;
  BlockCopier copier_{0};
};

inline StridedCopy plan_copy(const fast::Move& move, DType dtype) {
  return {fast::loops_of(move), byte_width(dtype)};
}

}  // namespace optruth::cpu
