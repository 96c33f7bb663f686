#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const Reshape& /*op*/, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  return {"reshape", {{operand.dims(), Placement::dense(operand), Placement::of(problem, 0)}}};
}

}  // namespace optruth::fast
