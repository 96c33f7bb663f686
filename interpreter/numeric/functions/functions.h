// The mathematical functions of spec/ops/pointwise/functions.md.
#pragma once

#include "interpreter/numeric/scalar.h"
#include "interpreter/tensor/tensor.h"
#include "spec/ops/pointwise/functions.h"

namespace optruth {

// The function must be defined on the type. One of a single operand ignores `y`.
Scalar apply(Math function, const Scalar& x, const Scalar& y);

// For real floats, by MPFR alone. apply() is held to this.
Scalar apply_slowly(Math function, const Scalar& x, const Scalar& y);
Scalar apply_to_complex(Math function, const Scalar& x, const Scalar& y);

// What apply() gives for each element. Empty for a function or a type that has no quicker way.
std::optional<Tensor> apply_to_all(Math function, const Tensors& operands);

// The C library's values on f64, which may be a few ULPs off. Empty for a function that it lacks.
std::optional<Tensor> estimate_all(Math function, const Tensors& operands);

// The real value, within kEstimateError of itself. Not for next_after and mulhi.
long double estimate(Math function, long double x, long double y);
inline constexpr long double kEstimateError = 0x1p-58L;

}  // namespace optruth
