#include "fastpath/cpu/copy.h"

#include <algorithm>

#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

void parallel_copy(std::byte* to, const std::byte* from, std::int64_t bytes, int threads) {
  if (to == from) return;
  parallel_ranges(bytes, 2 * bytes, threads, [&](Range part) {
    std::memcpy(to + part.begin, from + part.begin, part.size());
  });
}

void fill(std::byte* to, const std::byte* element, std::int64_t width, std::int64_t count) {
  const std::int64_t bytes = width * count;
  if (bytes == 0) return;
  if (std::count(element, element + width, *element) == width) {
    std::memset(to, static_cast<int>(*element), bytes);
    return;
  }
  std::memcpy(to, element, width);
  // Doubles the pattern until it fills a tile, which then stays in the cache.
  for (std::int64_t done = width, pattern = width; done < bytes;) {
    const std::int64_t step = std::min(pattern, bytes - done);
    std::memcpy(to + done, to, step);
    done += step;
    if (pattern < kTileBytes) pattern = done;
  }
}

}  // namespace optruth::cpu
