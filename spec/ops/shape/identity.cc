
#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::identity_op {
namespace {

Shapes resolve(Identity& /*op*/, InputShapes inputs) { return {inputs.begin(), inputs.end()}; }

// A tuple only groups values, and a program holds them ungrouped.
void lower(const Identity& /*op*/, Lowering& program) {
  program.return_values(program.all_inputs());
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "tuple",
           .hlo_name = "tuple",
           .family = Family::shape,
           .page = "identity",
           .op_class = OpClass::move,
           .operands = {{"operands", Role::data, kRepeats}},
           .gives_list = true,
           .prototype = Identity{Identity::Kind::tuple},
           .resolve = typed<resolve>,
           .lower = typed<lower>},
          {.name = "optimization_barrier",
           .hlo_name = "opt-barrier",
           .family = Family::shape,
           .page = "identity",
           .op_class = OpClass::move,
           .operands = {{"operands", Role::data, kRepeats}},
           .prototype = Identity{Identity::Kind::optimization_barrier},
           .resolve = typed<resolve>}};
}

}  // namespace optruth::identity_op
