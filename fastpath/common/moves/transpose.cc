#include "fastpath/common/moves.h"
#include "spec/ops/constraints.h"

namespace optruth::fast {

Moves moves_of(const Transpose& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  const Placement from{take(problem.strides_of(0), op.permutation)};
  return {"transpose", {{result.dims(), Placement::dense(result), from}}};
}

}  // namespace optruth::fast
