#pragma once

#include "interpreter/eval/invocation.h"
#include "interpreter/ir/program.h"

namespace optruth {

// A combiner or a comparison runs once for each element, so one made of elementwise ops on scalars
// is run without making tensors. The result is empty for any other computation.
ScalarFunction compile_scalar_computation(const Computation& computation, const Tensors& captures);

}  // namespace optruth
