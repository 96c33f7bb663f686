// The sizes at which the kernels change their ways. tests/cuda tries both sides of each.
#pragma once

#include <cstddef>
#include <cstdint>

namespace optruth::cuda {

// Of every block.
inline constexpr int kThreads = 256;
// The widest load or store.
inline constexpr std::int64_t kPackBytes = 16;
// For each multiprocessor. Past these, a block takes several turns.
inline constexpr std::int64_t kMostBlocks = 256;
inline constexpr std::int64_t kResidentBlocks = 4;

// For a whole launch. Tests lower it, so that blocks take several turns on any GPU.
inline std::int64_t& most_blocks_of_a_launch() {
  static std::int64_t blocks = INT32_MAX;
  return blocks;
}

// The kernels that count in 32 bits take so many loops, which is enough for an op along one axis.
inline constexpr int kLoopsIn32Bits = 3;
// Larger tensors take the kernels that count in 64 bits. Tests lower it, to reach those.
inline std::int64_t& most_elements_in_32_bits() {
  static std::int64_t elements = INT32_MAX;
  return elements;
}

// Launches may have 32 KiB of parameters, but capturing one of over 4 KiB in a graph has crashed.
inline constexpr std::size_t kMostParameterBytes = 4 << 10;
// So many loops fit where a kernel has no room for a table of every axis.
inline constexpr int kShortLoops = 4;

// A scatter that needs a workspace takes so many slices at a time, which bounds that workspace.
inline constexpr std::int64_t kBatch = 1 << 22;
// More slices than this on one target are loaded by a whole block.
inline constexpr std::int64_t kLongChain = 128;
// From this size, sorting a slice costs less than a compare-and-swap for each of its elements.
inline constexpr std::int64_t kWideSliceBytes = 64;
// An operand up to this size gets partial results in shared memory, if it is also so crowded.
inline constexpr std::int64_t kSmallTableBytes = 32 << 10;
inline constexpr std::int64_t kUpdatesPerPartial = 16;

// How many tensors or values one launch's parameters carry. A short table launches faster.
inline constexpr int kFewEntries = 32;
inline constexpr int kManyEntries = 256;
// A thread finds its piece of a concatenation by comparing, if there are at most so many.
inline constexpr int kComparedPieces = 8;

// The gradient of a max pool has unrolled kernels for windows up to this size on each axis.
inline constexpr int kSmallWindow = 3;

// CUB's radix sort takes a pass for each so many bits of the keys.
inline constexpr int kBitsPerSortPass = 8;
// The pool behind cuda::run keeps up to so much memory between calls.
inline constexpr std::uint64_t kKeptPoolBytes = 256 << 20;

// A transposition goes through tiles in shared memory, if its planes fill this share of them.
inline constexpr double kLeastTileUse = 0.25;
// The side of a square tile. With a shorter axis, a tile grows along the other.
inline constexpr int kTileSide = 64;

}  // namespace optruth::cuda
