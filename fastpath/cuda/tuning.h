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

// A warp that moves pieces narrower than this reads several entries of such a table at once.
inline constexpr std::int64_t kWarpBytes = 32 * kPackBytes;

// CUB's radix sort takes a pass for each so many bits of the keys.
inline constexpr int kBitsPerSortPass = 8;
// The pool behind cuda::run keeps up to so much memory between calls.
inline constexpr std::uint64_t kKeptPoolBytes = 256 << 20;

// A transposition goes through shared memory if both its axes have half a tile or more.
inline constexpr int kTile = 32;

}  // namespace optruth::cuda
