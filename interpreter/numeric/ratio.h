// Fractions of integers of any size, and their rounding to a float.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "interpreter/numeric/floats.h"

namespace optruth {

namespace mp = boost::multiprecision;
using Integer = mp::number<mp::cpp_int_backend<>, mp::et_off>;

// The number ±numerator / denominator × 2^exponent.
struct Ratio {
  bool negative;
  Integer numerator;
  Integer denominator = 1;
  int exponent = 0;

  void rescale(int new_exponent) {
    if (new_exponent < exponent) numerator <<= exponent - new_exponent;
    if (new_exponent > exponent) denominator <<= new_exponent - exponent;
    exponent = new_exponent;
  }
};

inline Scalar round_ratio(DType dtype, Ratio value) {
  if (value.numerator == 0) return round_to(dtype, {.negative = value.negative});
  value.rescale(value.exponent + static_cast<int>(msb(value.numerator)) -
                static_cast<int>(msb(value.denominator)));
  const int top = value.exponent - (value.numerator < value.denominator ? 1 : 0);
  value.rescale(last_place(dtype, top));
  Integer units = value.numerator / value.denominator;
  const Integer twice_rest = 2 * (value.numerator % value.denominator);
  if (twice_rest > value.denominator || (twice_rest == value.denominator && bit_test(units, 0))) {
    ++units;
  }
  return pack(dtype, {value.negative, units.convert_to<std::uint64_t>(), value.exponent});
}

}  // namespace optruth
