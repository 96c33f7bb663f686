// Copying along two loops, with a vector loop for each common pair of strides.
#pragma once

#include <array>
#include <cstddef>

#include "fastpath/common/moves.h"

namespace optruth::cpu {

using enum fast::Side;
using fast::Side;

// Its strides are in bytes.
struct Block {
  std::byte* to;
  const std::byte* from;
  fast::Loop outer;
  fast::Loop inner;
};

// For units of one size. In each, the inner loop writes densely.
struct BlockLoops {
  using Loop = void (*)(const Block& block);
  static constexpr std::int64_t kMostWays = 4;
  static constexpr std::int64_t kSquareBytes = 16;

  // The outer loop reads densely, and both cover at least kSquareBytes.
  Loop transposed = nullptr;
  // The inner loop reads backwards, and has at least four steps.
  Loop reversed = nullptr;
  // [n]: the inner loop reads every n-th unit.
  std::array<Loop, kMostWays + 1> spaced{};
  // [n]: the inner loop has n steps, and the outer one reads densely and writes densely after it.
  std::array<Loop, kMostWays + 1> interleaved{};
};

// Null but for units of 1, 2, 4 and 8 bytes.
const BlockLoops* block_loops(std::int64_t unit);

class BlockCopier {
 public:
  // `unit` is the bytes that move as one.
  explicit BlockCopier(std::int64_t unit) : unit_(unit), loops_(block_loops(unit)) {}

  void operator()(Block block) const;

 private:
  BlockLoops::Loop vector_loop(const Block& block) const;
  void transpose_narrow(const Block& block) const;

  std::int64_t unit_;
  const BlockLoops* loops_;
};

}  // namespace optruth::cpu
