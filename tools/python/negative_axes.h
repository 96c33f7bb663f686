// In Python a negative axis counts from the end, though the ops' own rules refuse it.
#pragma once

#include "spec/registry/definition.h"

namespace optruth::python {

// An axis that is out of range from either end stays as it was given, for the op to refuse.
void count_axes_from_start(AnyOp& op, const Shapes& inputs);

}  // namespace optruth::python
