// The sizes at which kernels change strategy. Tests take sizes from both sides of each.
#pragma once

#include <cstdint>

namespace optruth::cpu {

inline constexpr std::int64_t kCacheLine = 64;
// Less memory traffic than this does not pay for waking a thread.
inline constexpr std::int64_t kBytesPerThread = 160 << 10;
// A thread takes its work in steps of at least so much traffic, and others may take some over.
inline constexpr std::int64_t kBytesPerStep = 512 << 10;
// A table up to this size stays in a core's own cache, and needs no prefetching.
inline constexpr std::int64_t kCachedBytes = 512 << 10;
// Up to this size it stays near enough that the processor runs ahead over it by itself.
inline constexpr std::int64_t kNearBytes = 2 << 20;
// Sorting updates into bins does not pay if the table has more than so many bytes for each single
// update, or for rows of less than so many.
inline constexpr std::int64_t kBytesPerBinnedScalar = 128;
inline constexpr std::int64_t kNarrowestBinnedRow = 256;
// Threads that own parts of a table each read all the indices. For narrow rows, only so many pay.
inline constexpr int kMostNarrowOwners = 4;
// Updates are sorted by their target for rows of so many bytes or more.
inline constexpr std::int64_t kNarrowestSortedRow = 256;
// A table of this size would not stay in a last-level cache that others share.
inline constexpr std::int64_t kFarBytes = 8 << 20;
// An op that touches so much memory leaves little of its result in the last-level cache, so its
// stores may bypass that.
inline constexpr std::int64_t kStreamedBytes = 28 << 20;
// Such stores go in runs of about so many bytes, or more.
inline constexpr std::int64_t kShortestStreamedRun = 1 << 10;
// So many windows are sorted at a time.
inline constexpr std::int64_t kStretch = 1 << 15;
// How far ahead of a stream its memory is asked for.
inline constexpr std::int64_t kPrefetchBytes = 2 << 10;
// A run of so many bytes prefetches as it goes.
inline constexpr std::int64_t kLongRun = 256;
// Offsets are worked out this many at a time, on the stack.
inline constexpr std::int64_t kBlock = 512;
// A scatter of columns works out this many offsets at a time, in the workspace.
inline constexpr std::int64_t kColumnBlock = 1 << 17;
// Threads share out the rows of a scatter up to this size, and cut larger ones.
inline constexpr std::int64_t kLargestWholeRow = 16 << 10;
// So much of an output is filled at a time, while it is in the first-level cache.
inline constexpr std::int64_t kTileBytes = 16 << 10;
// A tile of a transposition reads and writes runs of about so many bytes.
inline constexpr std::int64_t kTransposedRun = 256;
// A window is scanned this many elements at a time.
inline constexpr std::int64_t kTapBlock = 512;

}  // namespace optruth::cpu
