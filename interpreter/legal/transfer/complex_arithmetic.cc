// No standard says how a complex product, quotient, magnitude or sign is worked out, so no value of
// one is provably wrong. But every method in use errs by a few roundings of the result's magnitude,
// as long as no square leaves the range, and that serves the test of accuracy.
#include "interpreter/legal/transfer/arithmetic.h"
#include "interpreter/legal/values/intervals.h"

namespace optruth::legal {
namespace {

constexpr Real kRoundings = 12;

struct Complex {
  Enclosure real;
  Enclosure imag;

  Real magnitude() const { return std::hypot(real.magnitude(), imag.magnitude()); }
  Enclosure norm() const {
    const Enclosure x = magnitude_of(real);
    const Enclosure y = magnitude_of(imag);
    return sum_of(product_of(x, x), product_of(y, y));
  }
  bool is_moderate() const {
    const Real bound = std::sqrt(limits_of(real.dtype).least_normal) * 0x1p8L;
    const bool is_finite = real.is_finite() && imag.is_finite() && !real.has_nan && !imag.has_nan;
    return is_finite && (magnitude() == 0 || (bound < magnitude() && magnitude() < 1 / bound));
  }
};

Enclosure part_of_product(const Complex& a, const Complex& b, int part) {
  if (part == 0) return sum_of(product_of(a.real, b.real), negation_of(product_of(a.imag, b.imag)));
  return sum_of(product_of(a.real, b.imag), product_of(a.imag, b.real));
}

Enclosure root_of(Enclosure x) {
  x.low = std::sqrt(std::max(x.low, 0.0L));
  x.high = std::sqrt(x.high);
  return x;
}

Enclosure by_magnitude(Function function, const PointwiseStep& step) {
  const Complex a{step.x[0], step.imag[0]};
  const Complex b = row_of(function).arity == 2 ? Complex{step.x[1], step.imag[1]} : a;
  const bool divides = function == Function::divide || function == Function::sign;
  if (step.rounding.rigor() == Rigor::proof || !a.is_moderate() || !b.is_moderate() ||
      (divides && b.norm().low <= 0))
    return Enclosure::anything(step.result_type, Doubt::no_standard);
  Enclosure result = root_of(a.norm());
  Real magnitude = a.magnitude();
  if (function == Function::multiply) {
    result = part_of_product(a, b, step.part);
    magnitude *= b.magnitude();
  } else if (function == Function::divide) {
    result = quotient_of(part_of_product(a, {b.real, negation_of(b.imag)}, step.part), b.norm());
    magnitude /= std::sqrt(b.norm().low);
  } else if (function == Function::sign) {
    result = quotient_of(step.part == 0 ? a.real : a.imag, result);
    magnitude = 1;
  }
  if (!step.rounding.is_exact())
    result =
        with_both_zeros(widened(result, kRoundings * limits_of(step.result_type).unit * magnitude));
  result = step.rounding.stored(result, step.result_type);
  result.is_searchable = false;
  return result;
}

}  // namespace

Enclosure enclose_complex(Function function, const PointwiseStep& step) {
  switch (function) {
    case Function::add:
    case Function::subtract:
    case Function::negate: {
      PointwiseStep by_part = step;
      if (step.part == 1) by_part.x = step.imag;
      Enclosure result = enclose_floats(function, by_part);
      // The searches leave a complex number open if either part has a freedom.
      result.is_searchable = false;
      return result;
    }
    case Function::multiply:
    case Function::divide:
    case Function::abs:
    case Function::sign:
      return by_magnitude(function, step);
    default:
      return Enclosure::anything(step.result_type, Doubt::no_rule);
  }
}

}  // namespace optruth::legal
