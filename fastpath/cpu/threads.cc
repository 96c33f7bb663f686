// The only place where work goes to other threads.
#include <tbb/parallel_for.h>

#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

void run_parts(int parts, void (*work)(const void* context, int part), const void* context) {
  // A context of its own, so that a caller's cancelled task group cannot leave outputs unwritten.
  tbb::task_group_context isolated(tbb::task_group_context::isolated);
  tbb::parallel_for(
      0, parts,
      [&](int part) {
        const IeeeMode mode;
        work(context, part);
      },
      tbb::static_partitioner(), isolated);
}

}  // namespace optruth::cpu
