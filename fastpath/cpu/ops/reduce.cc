// One box: the kept axes are its results, and the others its taps.
#include "fastpath/cpu/fold/box_kernel.h"
#include "spec/ops/constraints.h"

namespace optruth::cpu {

KernelPointer make_kernel(const Reduce& op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  const Dims result_strides = fast::row_major_strides(problem.outputs[0].dims());
  return make_box_kernel(
      "reduce", {op.combiner, op.accumulate_in}, problem, [&](const Dims& strides) {
        Box box;
        for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
          if (contains(op.dimensions, axis)) {
            box.taps.push_back({operand.dim(axis), {0, strides[axis]}});
          } else {
            box.results.push_back(
                {operand.dim(axis), {result_strides[box.results.size()], strides[axis]}});
          }
        }
        return std::vector{box};
      });
}

}  // namespace optruth::cpu
