#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::select_op {
namespace {

Sample draw_op(Select op, const Draw& draw) {
  const Tensor on_true = draw.operand();
  const Tensor mask = draw.tensor({DType::pred, Draw::one_in(5) ? Dims{} : on_true.dims()});
  return {op, {mask, on_true, draw.tensor(on_true.shape())}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>, .rules = {{"select.picks"}}, .merges_with = {"compare"}};
}

}  // namespace optruth::fuzz::select_op
