#include "spec/ops/constraints.h"

namespace optruth::dynamic_slice_op {
namespace {

Fields fields(DynamicSlice& op) { return {{"slice_sizes", &op.slice_sizes, Meaning::slice_sizes}}; }

Shapes resolve(DynamicSlice& op, InputShapes inputs) {
  require(!inputs.empty(), "op.input-count", "takes an operand and its starts, but has no inputs");
  require_starts("dynamic_slice.starts", inputs.subspan(1), inputs[0]);
  require_sizes_fit("dynamic_slice.slice-sizes", {"slice_sizes", op.slice_sizes}, inputs[0]);
  return {Shape(inputs[0].dtype(), op.slice_sizes)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "dynamic_slice",
           .hlo_name = "dynamic-slice",
           .family = Family::indexing,
           .page = "dynamic_slice",
           .op_class = OpClass::move,
           .index_rule = IndexRule::clamp,
           .operands = {{"operand", Role::table}, {"starts", Role::start, kRepeats}},
           .prototype = DynamicSlice{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::dynamic_slice_op
