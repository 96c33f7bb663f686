#include "fastpath/cpu/parallel.h"

#include <tbb/task_arena.h>

#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

int count_parts(std::int64_t bytes, int threads) {
  const std::int64_t worthwhile = std::min<std::int64_t>(bytes / kBytesPerThread, kMostParts);
  if (worthwhile < 2) return 1;
  return std::min(static_cast<int>(worthwhile),
                  threads == 0 ? tbb::this_task_arena::max_concurrency() : threads);
}

Range piece(std::int64_t total, int part, int parts) {
  if (parts == 1) return {0, total};
  const auto start = [&](std::int64_t i) { return total / parts * i + std::min(i, total % parts); };
  return {start(part), start(part + 1)};
}

}  // namespace optruth::cpu
