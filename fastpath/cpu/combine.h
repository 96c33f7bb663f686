// Applying updates at known offsets: the inner loop of every op that scatters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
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
  bool prefetch = false;
  // With `prefetch`: a list that is read next, and is fetched meanwhile at so many bytes a run.
  const std::byte* next_list = updates;
  std::int64_t next_step = 0;
  // With `prefetch`: the sources ascend in small steps, so they are fetched so many bytes further
  // on.
  std::int64_t source_lead = 0;
};

using CombineRuns = void (*)(const Runs& runs);

CombineRuns combine_kernel(DType dtype, Combiner combiner);
// Null where this processor has none.
CombineRuns vector_combine_kernel(DType dtype, Combiner combiner);

struct Run {
  std::byte* to;
  const std::byte* from;
};

// Calls apply(to, from) on the runs in order, and prefetches those some way ahead. A long run
// goes to apply_long(run, later) instead, unless that is null; it prefetches the later one line
// by line, since a burst would stall it. This is always inlined, so that the two may use the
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
    const std::int64_t distance = std::clamp<std::int64_t>(kPrefetchBytes / bytes, 1, 32);
    const auto fetch = [bytes = std::min(bytes, kPrefetchBytes)](Run run) {
      for (std::int64_t line = 0; line < bytes; line += kCacheLine) {
        prefetch_line(run.to + line);
        prefetch_line(run.from + line);
      }
      // Such a run seldom crosses into another line.
      if (bytes <= kCacheLine && (bytes & (bytes - 1)) == 0) return;
      prefetch_line(run.to + bytes - 1);
      prefetch_line(run.from + bytes - 1);
    };
    for (std::int64_t i = 0; i < std::min(distance, runs.count); ++i) fetch(at(i));
    if constexpr (!std::is_null_pointer_v<ApplyLong>) {
      if (bytes > kPrefetchBytes) {
        for (; done < runs.count; ++done) {
          const Run run = at(done);
          apply_long(run, Run{run.to + kPrefetchBytes, run.from + kPrefetchBytes});
        }
      }
      if (bytes >= kLongRun) {
        for (; done + distance < runs.count; ++done) apply_long(at(done), at(done + distance));
      }
    }
    for (; done + distance < runs.count; ++done) {
      const Run later = at(done + distance);
      fetch({later.to, later.from + runs.source_lead});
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
