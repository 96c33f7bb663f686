// Where work goes to other threads, unless the caller has an executor.
#include <tbb/parallel_for.h>

#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

void run_on_tbb(int parts, PartWork work, const void* context) {
  // A context of its own, so that a caller's cancelled task group cannot leave outputs unwritten.
  tbb::task_group_context isolated(tbb::task_group_context::isolated);
  tbb::parallel_for(
      0, parts,
      [&](int part) {
        const UsingExecutor none(nullptr);
        const IeeeMode mode;
        work(context, part);
      },
      tbb::static_partitioner(), isolated);
}

}  // namespace optruth::cpu
