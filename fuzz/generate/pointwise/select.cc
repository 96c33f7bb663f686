#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Select op, const Draw& draw) {
  const Tensor on_true = draw.operand();
  const Tensor mask = draw.tensor({DType::pred, Draw::one_in(5) ? Dims{} : on_true.dims()});
  return {op, {mask, on_true, draw.tensor(on_true.shape())}};
}

}  // namespace optruth::fuzz
