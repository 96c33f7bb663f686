// The ops that only move elements along strides, as a few strided copies that any device can make.
#pragma once

#include <string_view>
#include <vector>

#include "fastpath/common/loops.h"
#include "fastpath/common/problem.h"

namespace optruth::fast {

// Where a block's elements lie in a tensor: at offset + the sum of index[axis] * strides[axis].
struct Placement {
  Dims strides;
  std::int64_t offset = 0;
  // With dynamic starts: start `axis` is input first_start + axis, clamped to last_starts[axis].
  std::size_t first_start = 0;
  Dims last_starts{};

  static Placement dense(const Shape& shape) { return {row_major_strides(shape.dims())}; }
  static Placement of(const Problem& problem, std::size_t input) {
    return {problem.strides_of(input)};
  }
  // A block of `sizes` within this tensor, which has that shape.
  Placement block(const Shape& shape, const Dims& sizes, std::size_t first_start_input) const;
};

struct Move {
  Dims extents;
  Placement to;
  Placement from;
  std::size_t input = 0;
};

// Which stride of a move's loop is whose.
enum Side : std::uint8_t { kTo, kFrom };

// One for each of its axes.
Loops loops_of(const Move& move);

// To be made in order. One with an extent of 0 is left out, as is one whose input is the output.
struct Moves {
  std::string_view name;
  std::vector<Move> list;
};

Moves moves_of(const Slice& op, const Problem& problem);
Moves moves_of(const DynamicSlice& op, const Problem& problem);
Moves moves_of(const DynamicUpdateSlice& op, const Problem& problem);
Moves moves_of(const Pad& op, const Problem& problem);
Moves moves_of(const Reverse& op, const Problem& problem);
Moves moves_of(const Reshape& op, const Problem& problem);
Moves moves_of(const Transpose& op, const Problem& problem);
Moves moves_of(const BroadcastInDim& op, const Problem& problem);

template <class T>
concept HasMoves = requires(const T& op, const Problem& problem) { moves_of(op, problem); };

}  // namespace optruth::fast
