// A strided copy whose input and output are dense along different axes. Those two axes span planes,
// which are cut into tiles. A block loads a tile along the input's axis into shared memory, and
// stores it along the output's.
#pragma once

#include <optional>

#include "fastpath/cuda/move_units.h"

namespace optruth::cuda {

// How the threads go over a tile on one side of the copy: line by line, where a line is dense.
struct TileWalk {
  struct Place {
    std::int32_t line;
    std::int32_t along;
    std::int32_t in_tile;
    std::int64_t in_tensor;  // In bytes.
  };

  int shift;                // A tile's line has 2^shift elements.
  std::int32_t line_pitch;  // In the tile.
  std::int32_t along_pitch;
  std::int64_t line_bytes;  // In the tensor.
  std::int64_t width;
  Spread plane;
  // A thread's places are its first plus these, so it works out only one.
  std::array<Place, kTileSide * kTileSide / kThreads> steps{};

  __host__ __device__ Place place(int number) const {
    const int line = number >> shift;
    const int along = number - (line << shift);
    return {line, along, line * line_pitch + along * along_pitch,
            line * line_bytes + along * width};
  }
};

struct Tiling {
  std::int64_t rows;  // They are dense in the output, and the columns in the input.
  std::int64_t columns;
  std::int64_t tiles;
  Divisor tiles_across;
  Divisor tiles_down;
  TileWalk from;
  TileWalk to;
};

// Empty if tiles would not pay.
std::optional<Tiling> tiling_of(fast::Loops loops, std::int64_t width);

// Both addresses are aligned to a whole element.
void transpose(const Queue& queue, const Tiling& tiling, Transfer origin);

}  // namespace optruth::cuda
