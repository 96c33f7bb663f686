#include "spec/ops/constraints.h"

namespace optruth::dynamic_update_slice_op {
namespace {

Shapes resolve(DynamicUpdateSlice& /*op*/, InputShapes inputs) {
  require(inputs.size() >= 2, "op.input-count",
          "takes an operand, an update and starts, but has {} inputs", inputs.size());
  require_same_type("dynamic_update_slice.same-type", "the operand and the update",
                    inputs.first(2));
  require_sizes_fit("dynamic_update_slice.update-fits", {"the update's shape", inputs[1].dims()},
                    inputs[0]);
  require_starts("dynamic_update_slice.starts", inputs.subspan(2), inputs[0]);
  return {inputs[0]};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "dynamic_update_slice",
           .hlo_name = "dynamic-update-slice",
           .family = Family::indexing,
           .page = "dynamic_update_slice",
           .op_class = OpClass::move,
           .index_rule = IndexRule::clamp,
           .operands = {{"operand", Role::target}, {"update"}, {"starts", Role::start, kRepeats}},
           .prototype = DynamicUpdateSlice{},
           .resolve = typed<resolve>}};
}

}  // namespace optruth::dynamic_update_slice_op
