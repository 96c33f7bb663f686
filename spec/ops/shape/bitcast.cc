// It depends on layouts, which only HLO text has, so the reader turns it into other moves.
#include "spec/registry/definition.h"

namespace optruth::bitcast_op {

OpDefinitions definitions() {
  return {{.name = "bitcast",
           .hlo_name = "bitcast",
           .family = Family::shape,
           .page = "bitcast",
           .op_class = OpClass::move,
           .availability = Availability::in_text,
           .operands = {{"operand"}}}};
}

}  // namespace optruth::bitcast_op
