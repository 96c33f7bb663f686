#include "fastpath/cpu/sort/quicksort.h"

#include <array>
#include <bit>
#include <utility>

#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

namespace {

constexpr int kSamples = 1024;
constexpr int kFewestShared = 8 * kSamples;

// Takes about `above` of each `all` keys off the top of the range, and returns those.
template <class Key>
KeyRange<Key> split_off(const SortLoops<Key>& loops, KeyRange<Key>& range, int above, int all) {
  if (range.count < kFewestShared) return range.from(range.count);
  std::array<Key, kSamples> sample;
  std::array<Key, kSamples> spare;
  for (int i = 0; i < kSamples; ++i) sample[i] = range.keys[range.count / kSamples * i];
  loops.sort({sample.data(), spare.data(), kSamples});
  const std::int64_t split = loops.partition(range, sample[kSamples * (all - above) / all]);
  return std::exchange(range, range.before(split)).from(split);
}

}  // namespace

// In rounds and not by recursion, since an executor's tasks get no threads of their own.
template <class Key>
void parallel_sort(const SortLoops<Key>& loops, KeyRange<Key> range, int parts) {
  if (parts == 1 || range.count < kFewestShared) return loops.sort(range);
  std::array<KeyRange<Key>, kMostParts> ranges;
  ranges[0] = range;
  for (auto span = static_cast<int>(std::bit_ceil(static_cast<unsigned>(parts))); span > 1;
       span /= 2) {
    const int half = span / 2;
    parallel_parts((parts - half + span - 1) / span, [&](int group) {
      const int first = group * span;
      const int all = std::min(span, parts - first);
      ranges[first + half] = split_off(loops, ranges[first], all - half, all);
    });
  }
  parallel_parts(parts, [&](int part) { loops.sort(ranges[part]); });
}

template void parallel_sort(const SortLoops<std::int32_t>&, KeyRange<std::int32_t>, int);
template void parallel_sort(const SortLoops<std::int64_t>&, KeyRange<std::int64_t>, int);

}  // namespace optruth::cpu
