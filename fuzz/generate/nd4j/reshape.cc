#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::Reshape op, const Draw& draw) {
  const Tensor x = draw.operand();
  Dims dims = Draw::regrouped(x.dims());
  if (!dims.empty() && x.elements() > 0 && Draw::one_in(2))
    dims[Draw::between(0, std::ssize(dims) - 1)] = -1;
  return {std::move(op), {x, draw.extents_input(dims)}};
}

}  // namespace optruth::fuzz
