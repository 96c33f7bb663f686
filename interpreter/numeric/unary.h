// The elementwise functions of one operand.
#pragma once

#include "interpreter/numeric/scalar.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth {

// The function must be defined on the type.
Scalar apply(Function function, const Scalar& x);

}  // namespace optruth
