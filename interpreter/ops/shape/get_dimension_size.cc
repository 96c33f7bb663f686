#include "interpreter/eval/implementation.h"

namespace optruth::get_dimension_size_op {
namespace {

Tensors evaluate(const GetDimensionSize& op, Invocation& call) {
  return {Tensor(from_bits(DType::s32, call.inputs[0].dims()[op.dimension]))};
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .hlo = {{{"dimensions", {"dimension"}}}},
          .mlir = {{{"dimension", "dim"}}}};
}

}  // namespace optruth::get_dimension_size_op
