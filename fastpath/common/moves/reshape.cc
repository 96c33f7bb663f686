#include "fastpath/common/moves.h"

namespace optruth::fast {

Moves moves_of(const Reshape& /*op*/, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  return {"reshape", {{{result.elements()}, {{1}}, {{1}}}}};
}

}  // namespace optruth::fast
