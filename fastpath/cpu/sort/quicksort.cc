#include "fastpath/cpu/sort/quicksort.h"

#include <array>

#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

template <class Key>
void parallel_sort(const SortLoops<Key>& loops, KeyRange<Key> range, int parts) {
  constexpr int kSamples = 1024;
  if (parts == 1 || range.count < 8 * kSamples) return loops.sort(range);
  std::array<Key, kSamples> sample;
  std::array<Key, kSamples> spare;
  for (int i = 0; i < kSamples; ++i) sample[i] = range.keys[range.count / kSamples * i];
  loops.sort({sample.data(), spare.data(), kSamples});
  const int lower = parts / 2;
  const std::int64_t split = loops.partition(range, sample[kSamples * lower / parts]);
  parallel_parts(2, [&](int side) {
    parallel_sort(loops, side == 0 ? range.before(split) : range.from(split),
                  side == 0 ? lower : parts - lower);
  });
}

template void parallel_sort(const SortLoops<std::int32_t>&, KeyRange<std::int32_t>, int);
template void parallel_sort(const SortLoops<std::int64_t>&, KeyRange<std::int64_t>, int);

}  // namespace optruth::cpu
