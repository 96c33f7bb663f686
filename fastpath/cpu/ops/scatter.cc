// Picks among the kernels in ../scatter. In each, any element of the output belongs to one thread,
// which meets its updates in canonical order. So results have the same bits on any number of
// threads.
#include "fastpath/cpu/scatter/layout.h"

namespace optruth::cpu {

KernelPointer make_kernel(const Scatter& op, const Problem& problem) {
  ScatterLayout layout(op, problem);
  if (problem.outputs.size() == 1) {
    const Shape& operand = problem.outputs[0];
    if (KernelPointer kernel = make_scalar_scatter(op.combiner, operand, layout)) return kernel;
    if (KernelPointer kernel = make_revisiting_scatter(op, operand, layout)) return kernel;
  }
  const bool is_columns = layout.kind == ScatterLayout::Kind::columns;
  return (is_columns ? make_column_scatter : make_range_scatter)(op.combiner, problem,
                                                                 std::move(layout));
}

}  // namespace optruth::cpu
