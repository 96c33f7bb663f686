// The elementwise functions and comparisons, on scalars of one type.
#pragma once

#include "interpreter/numeric/scalar.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth {

// The function must be defined on the type.
Scalar apply(Function function, const Scalar& lhs, const Scalar& rhs);
Scalar combine(Combiner combiner, const Scalar& current, const Scalar& update);

bool compare(const Compare& op, const Scalar& lhs, const Scalar& rhs);

// The init that leaves a fold unchanged; zero for a combiner that has none.
Scalar neutral_value(Combiner combiner, DType dtype);

// Either zero; in both parts, for a complex number.
bool is_zero(const Scalar& x);

}  // namespace optruth
