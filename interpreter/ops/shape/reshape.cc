#include "interpreter/eval/implementation.h"

namespace optruth::reshape_op {
namespace {

Tensors evaluate(const Reshape& op, Invocation& call) {
  return {call.inputs[0].reshaped(op.shape)};
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>, .move_rule = "reshape.row-major", .is_view = true};
}

}  // namespace optruth::reshape_op
