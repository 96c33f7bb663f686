// Applying updates at known offsets: the inner loop of every op that scatters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/tuning.h"
#include "optruth/ops.h"

namespace optruth::cpu {

// For each i below `count`, in order: the `width` elements at out[targets[i]] are combined with
// those at updates[sources[i]].
struct Runs {
  DType dtype;
  std::byte* out;
  const std::byte* updates;
  const std::int64_t* targets = nullptr;
  const std::int64_t* sources = nullptr;
  std::int64_t count = 0;
  std::int64_t width = 1;
  std::optional<Level> prefetch{};
  // With `prefetch`: a list that is read next, and is fetched meanwhile at so many bytes a run.
  const std::byte* next_list = updates;
  std::int64_t next_step = 0;
  // With `prefetch`: the sources ascend in small steps, so they are fetched so many bytes further
  // on.
  std::int64_t source_lead = 0;
};

// For runs that lie among so many bytes.
inline std::optional<Level> prefetch_for(std::int64_t bytes) {
  return bytes > kCachedBytes ? std::optional(level_for(bytes)) : std::nullopt;
}

using CombineRuns = void (*)(const Runs& runs);

CombineRuns combine_kernel(DType dtype, Combiner combiner);
// Null where this processor has none.
CombineRuns vector_combine_kernel(DType dtype, Combiner combiner);

struct Run {
  std::byte* to;
  const std::byte* from;
};

[[gnu::always_inline]] inline void prefetch_run(Run run, std::int64_t bytes, Level level) {
  for (std::int64_t line = 0; line < bytes; line += kCacheLine) {
    prefetch_line(run.to + line, level);
    prefetch_line(run.from + line, level);
  }
  // Such a run seldom crosses into another line.
  if (bytes <= kCacheLine && (bytes & (bytes - 1)) == 0) return;
  prefetch_line(run.to + bytes - 1, level);
  prefetch_line(run.from + bytes - 1, level);
}

// Calls apply(to, from) on the runs in order, and prefetches those some way ahead. A long run
// goes to apply_long(run, later, level) instead, unless that is null; it prefetches the later one
// line by line, since a burst would stall it. This is always inlined, so that the two may use the
// instructions of the caller's vector target.
template <class Apply, class ApplyLong = std::nullptr_t>
[[gnu::always_inline]] inline void for_each_run(const Runs runs, std::int64_t element_bytes,
                                                const Apply apply,
                                                const ApplyLong apply_long = nullptr) {
  const auto at = [&](std::int64_t i) {
    return Run{runs.out + runs.targets[i] * element_bytes,
               runs.updates + runs.sources[i] * element_bytes};
  };
  std::int64_t done = 0;
  if (runs.prefetch) {
    const std::int64_t bytes = runs.width * element_bytes;
    const Level level = *runs.prefetch;
    const std::int64_t distance = rows_ahead(bytes, level);
    const std::int64_t fetched = std::min(bytes, kPrefetchBytes);
    for (std::int64_t i = 0; i < std::min(distance, runs.count); ++i)
      prefetch_run(at(i), fetched, level);
    if constexpr (!std::is_null_pointer_v<ApplyLong>) {
      // A whole later run would push this one out of the cache, so it asks for its own later part.
      if (bytes > (level == Level::first ? kPrefetchBytes : kLargestWholeRow)) {
        for (; done < runs.count; ++done) {
          const Run run = at(done);
          apply_long(run, Run{run.to + kPrefetchBytes, run.from + kPrefetchBytes}, level);
        }
      }
      if (bytes >= kLongRun) {
        for (; done + distance < runs.count; ++done)
          apply_long(at(done), at(done + distance), level);
      }
    }
    for (; done + distance < runs.count; ++done) {
      const Run later = at(done + distance);
      prefetch_run({later.to, later.from + runs.source_lead}, fetched, level);
      prefetch_line(runs.next_list + done * runs.next_step);
      const Run run = at(done);
      apply(run.to, run.from);
    }
  }
  if (done == runs.count) return;
  // The next run is found before this one is written, so that its loads need not wait for a store.
  Run next = at(done);
  while (++done < runs.count) {
    const Run run = std::exchange(next, at(done));
    apply(run.to, run.from);
  }
  apply(next.to, next.from);
}

}  // namespace optruth::cpu
