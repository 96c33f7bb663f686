// What is worked out in integers of any size, and then rounded once.
#pragma once

#include <optional>
#include <string>

#include "interpreter/numeric/scalar.h"

namespace optruth {

// The number ±digits × 10^exponent.
struct Decimal {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;
};

Scalar round_decimal(const Decimal& number, DType float_type);
// Empty if the number has a fraction or does not fit the type.
std::optional<Scalar> exact_integer(const Decimal& number, DType integer_type);

// The square root of a^2 + b^2, for finite floats.
Scalar exact_hypotenuse(const Scalar& a, const Scalar& b);

}  // namespace optruth
