#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const DynamicUpdateSlice& /*op*/, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  const Shape& update = problem.inputs[1];
  const Move whole{result.dims(), Placement::dense(result), Placement::of(problem, 0)};
  const Move part{update.dims(), Placement::dense(result).block(result, update.dims(), 2),
                  Placement::of(problem, 1), 1};
  return {"dynamic_update_slice", {whole, part}};
}

}  // namespace optruth::fast
