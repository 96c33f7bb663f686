#include "fastpath/common/moves.h"
#include "spec/ops/constraints.h"

namespace optruth::fast {

Moves moves_of(const Transpose& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  const Placement from{take(Placement::dense(problem.inputs[0]).strides, op.permutation)};
  return {"transpose", {{result.dims(), Placement::dense(result), from}}};
}

}  // namespace optruth::fast
