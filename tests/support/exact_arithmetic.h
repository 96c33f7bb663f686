// The definition that the interpreter's native float arithmetic is held to.
#pragma once

#include "interpreter/numeric/ratio.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth {

inline Ratio exact_sum(const Dyadic& a, const Dyadic& b) {
  const int exponent = std::min(a.exponent, b.exponent);
  const auto scaled = [&](const Dyadic& term) {
    const Integer magnitude = Integer(term.significand) << (term.exponent - exponent);
    return term.negative ? -magnitude : magnitude;
  };
  const Integer total = scaled(a) + scaled(b);
  return {total == 0 ? a.negative && b.negative : total < 0, abs(total), 1, exponent};
}

// Add, subtract, multiply or divide on finite floats, with a divisor that is not zero.
inline Scalar exact_arithmetic(Function function, const Scalar& lhs, const Scalar& rhs) {
  const Dyadic a = unpack(lhs);
  Dyadic b = unpack(rhs);
  const bool negative = a.negative != b.negative;
  if (function == Function::multiply) {
    return round_ratio(
        lhs.dtype, {negative, Integer(a.significand) * b.significand, 1, a.exponent + b.exponent});
  }
  if (function == Function::divide) {
    return round_ratio(lhs.dtype,
                       {negative, a.significand, b.significand, a.exponent - b.exponent});
  }
  if (function == Function::subtract) b.negative = !b.negative;
  return round_ratio(lhs.dtype, exact_sum(a, b));
}

}  // namespace optruth
