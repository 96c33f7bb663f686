#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(DynamicSlice& op) {
  return {{"slice_sizes", &op.slice_sizes}};
}

template <>
Shapes resolve(DynamicSlice& op, InputShapes inputs) {
  require(!inputs.empty(), "op.input-count", "takes an operand and its starts, but has no inputs");
  require_starts("dynamic_slice.starts", inputs.subspan(1), inputs[0]);
  require_sizes_fit("dynamic_slice.slice-sizes", {"slice_sizes", op.slice_sizes}, inputs[0]);
  return {Shape(inputs[0].dtype(), op.slice_sizes)};
}

}  // namespace optruth
