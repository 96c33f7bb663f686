// Sorting signed integers of 32 or 64 bits, which is all that sort and top_k come down to.
#pragma once

#include <cstdint>

namespace optruth::cpu {

// Keys, and as much room to move them to.
template <class Key>
struct KeyRange {
  Key* keys;
  Key* spare;
  std::int64_t count;
  bool ends_in_spare = false;  // Where the sorted keys are wanted.

  // The two sides of a partition, which has moved the keys.
  KeyRange before(std::int64_t split) const { return {spare, keys, split, !ends_in_spare}; }
  KeyRange from(std::int64_t split) const {
    return {spare + split, keys + split, count - split, !ends_in_spare};
  }
};

template <class Key>
struct SortLoops {
  void (*sort)(KeyRange<Key> range);
  // Moves the keys to the spare room, with those below the pivot first, and returns how many are.
  std::int64_t (*partition)(KeyRange<Key> range, Key pivot);
};

template <class Key>
SortLoops<Key> sort_loops();
template <>
SortLoops<std::int32_t> sort_loops();
template <>
SortLoops<std::int64_t> sort_loops();

// On so many threads, which share the two sides of a partition between them.
template <class Key>
void parallel_sort(const SortLoops<Key>& loops, KeyRange<Key> range, int parts);

}  // namespace optruth::cpu
