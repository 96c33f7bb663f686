#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const DynamicSlice& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  const Move move{result.dims(), Placement::dense(result),
                  Placement::of(problem, 0).block(problem.inputs[0], op.slice_sizes, 1)};
  return {"dynamic_slice", {move}};
}

}  // namespace optruth::fast
