#include "interpreter/numeric/unary.h"

#include <bit>
#include <cmath>

#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/exact.h"
#include "interpreter/numeric/floats.h"

namespace optruth {
namespace {

[[noreturn]] void fail_undefined(Function function, const Scalar& x) {
  fail(ErrorKind::invalid, "{} is not defined on {}", row_of(function).name, x.dtype);
}

std::uint64_t apply_to_bits(Function function, const Scalar& x) {
  const bool negative = x.is(kSigned) && signed_value(x) < 0;
  switch (function) {
    case Function::negate:
      return 0 - x.bits;
    case Function::abs:
      return negative ? 0 - x.bits : x.bits;
    case Function::sign:
      return negative ? ~std::uint64_t{0} : std::min<std::uint64_t>(x.bits, 1);
    case Function::bit_not:
      return ~x.bits;
    case Function::popcnt:
      return std::popcount(x.bits);
    case Function::count_leading_zeros:
      return info(x.dtype).bits - std::bit_width(x.bits);
    default:
      fail_undefined(function, x);
  }
}

// Each of these is exact in a double.
double apply_to_float(Function function, const Scalar& x) {
  const double value = to_double(x);
  switch (function) {
    case Function::negate:
      return -value;
    case Function::abs:
      return std::abs(value);
    case Function::sign:
      return value == 0 || std::isnan(value) ? value : std::copysign(1.0, value);
    case Function::floor:
      return std::floor(value);
    case Function::ceil:
      return std::ceil(value);
    case Function::round_nearest_afz:
      return std::round(value);
    case Function::round_nearest_even:
      return std::nearbyint(value);
    default:
      fail_undefined(function, x);
  }
}

Scalar magnitude(const Scalar& z) {
  const DType part = part_type(z.dtype);
  if (is_infinite(real_part(z)) || is_infinite(imag_part(z))) return overflowed(part, false);
  return is_nan(z) ? quiet_nan(part) : exact_hypotenuse(real_part(z), imag_part(z));
}

Scalar apply_to_complex(Function function, const Scalar& z) {
  if (function == Function::abs) return magnitude(z);
  if (function != Function::sign) {
    return make_complex(apply(function, real_part(z)), apply(function, imag_part(z)));
  }
  if (is_zero(z)) return {z.dtype};
  const Scalar length = is_nan(z) ? quiet_nan(part_type(z.dtype)) : magnitude(z);
  return make_complex(apply(Function::divide, real_part(z), length),
                      apply(Function::divide, imag_part(z), length));
}

}  // namespace

Scalar apply(Function function, const Scalar& x) {
  if (function == Function::real) return real_part(x);
  if (function == Function::imag) return imag_part(x);
  if (function == Function::is_finite) return from_bool(!is_nan(x) && !is_infinite(x));
  if (x.is(kComplex)) return apply_to_complex(function, x);
  if (x.is(kFloat)) return from_double(x.dtype, apply_to_float(function, x));
  return from_bits(x.dtype, apply_to_bits(function, x));
}

}  // namespace optruth
