#include "interpreter/numeric/arithmetic.h"

#include <cmath>
#include <compare>

#include "interpreter/numeric/floats.h"

namespace optruth {
namespace {

std::partial_ordering order(const Scalar& a, const Scalar& b) {
  if (a.is(kComplex)) {
    const std::partial_ordering real = order(real_part(a), real_part(b));
    if (is_nan(a) || is_nan(b)) return std::partial_ordering::unordered;
    return std::is_neq(real) ? real : order(imag_part(a), imag_part(b));
  }
  if (a.is(kFloat)) return to_double(a) <=> to_double(b);
  return a.is(kSigned) ? signed_value(a) <=> signed_value(b) : a.bits <=> b.bits;
}

std::int64_t total_order_key(const Scalar& x) {
  if (info(x.dtype).specials == Specials::nan_negative_zero && is_nan(x)) return INT64_MIN;
  const auto magnitude = static_cast<std::int64_t>(x.bits & ~sign_mask(x.dtype));
  return sign_bit(x) ? -1 - magnitude : magnitude;
}

Scalar extremum(Function function, const Scalar& a, const Scalar& b) {
  if (is_nan(a) || is_nan(b)) {
    if (a.is(kFloat)) return quiet_nan(a.dtype);
    return is_nan(a) ? a : b;
  }
  std::partial_ordering ordering = order(a, b);
  if (std::is_eq(ordering)) ordering = sign_bit(real_part(b)) <=> sign_bit(real_part(a));
  if (std::is_eq(ordering)) ordering = sign_bit(imag_part(b)) <=> sign_bit(imag_part(a));
  return std::is_gt(ordering) == (function == Function::maximum) ? a : b;
}

std::uint64_t integer_quotient(const Scalar& a, const Scalar& b) {
  if (b.bits == 0) return ~std::uint64_t{0};
  if (!a.is(kSigned)) return a.bits / b.bits;
  return signed_value(b) == -1 ? 0 - a.bits : signed_value(a) / signed_value(b);
}

std::uint64_t integer_remainder(const Scalar& a, const Scalar& b) {
  return b.bits == 0 ? a.bits : a.bits - integer_quotient(a, b) * b.bits;
}

std::uint64_t shifted(Function function, const Scalar& a, const Scalar& amount) {
  // Read as unsigned, a negative amount is no less than the width.
  const bool fits = amount.bits < static_cast<std::uint64_t>(info(a.dtype).bits);
  if (function == Function::shift_right_arithmetic) {
    return signed_value(a) >> (fits ? amount.bits : 63);
  }
  if (!fits) return 0;
  return function == Function::shift_left ? a.bits << amount.bits : a.bits >> amount.bits;
}

// Unsigned arithmetic wraps, and the low bits are right for signed types too.
std::uint64_t apply_to_bits(Function function, const Scalar& a, const Scalar& b) {
  switch (function) {
    case Function::add:
      return a.is(kPred) ? a.bits | b.bits : a.bits + b.bits;
    case Function::subtract:
      return a.bits - b.bits;
    case Function::multiply:
      return a.bits * b.bits;
    case Function::divide:
      return integer_quotient(a, b);
    case Function::remainder:
      return integer_remainder(a, b);
    case Function::shift_left:
    case Function::shift_right_arithmetic:
    case Function::shift_right_logical:
      return shifted(function, a, b);
    case Function::bit_and:
      return a.bits & b.bits;
    case Function::bit_or:
      return a.bits | b.bits;
    case Function::bit_xor:
      return a.bits ^ b.bits;
    default:
      fail(ErrorKind::invalid, "{} is not defined on {}", row_of(function).name, a.dtype);
  }
}

// Rounding to double and then to a type of p <= 25 bits equals rounding once, for these four
// operations, because 53 >= 2p + 2. Tests hold this to exact arithmetic.
double apply_to_doubles(Function function, double a, double b) {
  switch (function) {
    case Function::add:
      return a + b;
    case Function::subtract:
      return a - b;
    case Function::multiply:
      return a * b;
    case Function::divide:
      return a / b;
    case Function::remainder:
      return std::fmod(a, b);  // Exact.
    default:
      fail(ErrorKind::invalid, "{} is not defined on floats", row_of(function).name);
  }
}

// A part of a complex number. Each operator rounds, so the formulas below read as they compute.
struct Part {
  Scalar value;
};
Part operator+(Part a, Part b) { return {apply(Function::add, a.value, b.value)}; }
Part operator-(Part a, Part b) { return {apply(Function::subtract, a.value, b.value)}; }
Part operator*(Part a, Part b) { return {apply(Function::multiply, a.value, b.value)}; }
Part operator/(Part a, Part b) { return {apply(Function::divide, a.value, b.value)}; }

Scalar apply_to_complex(Function function, const Scalar& lhs, const Scalar& rhs) {
  const Part a{real_part(lhs)};
  const Part b{imag_part(lhs)};
  const Part c{real_part(rhs)};
  const Part d{imag_part(rhs)};
  const auto complex = [](Part real, Part imag) { return make_complex(real.value, imag.value); };
  if (function == Function::multiply) return complex(a * c - b * d, a * d + b * c);
  if (function != Function::divide) {
    return make_complex(apply(function, a.value, c.value), apply(function, b.value, d.value));
  }
  if (std::abs(to_double(c.value)) >= std::abs(to_double(d.value))) {
    const Part ratio = d / c;
    const Part scale = c + d * ratio;
    return complex((a + b * ratio) / scale, (b - a * ratio) / scale);
  }
  const Part ratio = c / d;
  const Part scale = c * ratio + d;
  return complex((a * ratio + b) / scale, (b * ratio - a) / scale);
}

}  // namespace

Scalar apply(Function function, const Scalar& lhs, const Scalar& rhs) {
  if (function == Function::maximum || function == Function::minimum) {
    return extremum(function, lhs, rhs);
  }
  if (lhs.is(kFloat)) {
    return from_double(lhs.dtype, apply_to_doubles(function, to_double(lhs), to_double(rhs)));
  }
  if (lhs.is(kComplex)) return apply_to_complex(function, lhs, rhs);
  return from_bits(lhs.dtype, apply_to_bits(function, lhs, rhs));
}

bool compare(const Compare& op, const Scalar& lhs, const Scalar& rhs) {
  const std::partial_ordering ordering = op.compare_type == CompareType::total_order
                                             ? total_order_key(lhs) <=> total_order_key(rhs)
                                             : order(lhs, rhs);
  switch (op.comparison_direction) {
    case Direction::eq:
      return std::is_eq(ordering);
    case Direction::ne:
      return std::is_neq(ordering);
    case Direction::ge:
      return std::is_gteq(ordering);
    case Direction::gt:
      return std::is_gt(ordering);
    case Direction::le:
      return std::is_lteq(ordering);
    case Direction::lt:
      break;
  }
  return std::is_lt(ordering);
}

Scalar combine(Combiner combiner, const Scalar& current, const Scalar& update) {
  const std::optional<CombinerFunction> function = function_of(combiner);
  if (!function) return update;
  return function->reversed ? apply(function->kind, update, current)
                            : apply(function->kind, current, update);
}

Scalar neutral_value(Combiner combiner, DType dtype) {
  if (combiner == Combiner::bit_and) return from_bits(dtype, ~std::uint64_t{0});
  if (combiner == Combiner::multiply) return convert(from_bool(true), dtype);
  if (combiner != Combiner::maximum && combiner != Combiner::minimum) return {dtype};
  const Scalar infinity = overflowed(DType::f64, combiner == Combiner::maximum);
  if (dtype == DType::pred) return from_bool(combiner == Combiner::minimum);
  const Scalar extreme = convert(infinity, dtype);
  return is_nan(extreme)
             ? from_double(dtype, std::copysign(largest_finite(dtype), to_double(infinity)))
             : extreme;
}

bool is_zero(const Scalar& x) {
  if (x.is(kComplex)) return is_zero(real_part(x)) && is_zero(imag_part(x));
  return x.is(kFloat) ? to_double(x) == 0 : x.bits == 0;
}

}  // namespace optruth
