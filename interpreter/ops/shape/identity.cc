#include "interpreter/eval/implementation.h"
#include "interpreter/formats/hlo/body.h"

namespace optruth::identity_op {
namespace {

Tensors evaluate(const Identity& /*op*/, Invocation& call) { return std::move(call.inputs); }

// The barrier takes one operand, so several go in a tuple.
hlo::WrittenValues write_hlo(const AnyOp& /*op*/, hlo::Body& body,
                             const hlo::WrittenValues& operands, InputShapes results) {
  const hlo::Written tuple = body.pack(operands);
  return body.unpack(body.add(tuple.type, "opt-barrier", tuple.name()), results);
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .move_rule = "identity.results-are-inputs",
          .gives_inputs_back = true,
          .hlo = {.write = write_hlo}};
}

}  // namespace optruth::identity_op
