// For ranges that are too wide to try one value after another.
#include "interpreter/legal/transfer/arithmetic.h"
#include "interpreter/legal/values/intervals.h"

namespace optruth::legal {
namespace {

Enclosure whole_result(Function function, const PointwiseStep& step) {
  const Enclosure& a = step.x[0];
  const Enclosure& b = step.x[1];
  switch (function) {
    case Function::add:
      return sum_of(a, b);
    case Function::subtract:
      return sum_of(a, negation_of(b));
    case Function::multiply:
      return product_of(a, b);
    case Function::divide:
      return b.reaches_zero() ? Enclosure::anything(a.dtype, Doubt::any_value) : quotient_of(a, b);
    case Function::remainder:
      if (b.reaches_zero() || b.contains(-1.0L))
        return Enclosure::anything(a.dtype, Doubt::any_value);
      return Enclosure::between(a.dtype, a.low < 0 ? 1 - b.magnitude() : 0,
                                a.high > 0 ? b.magnitude() - 1 : 0);
    case Function::maximum:
    case Function::minimum:
      return extremum_of(a, b, function == Function::maximum);
    case Function::clamp:
      return extremum_of(extremum_of(b, a, true), step.x[2], false);
    case Function::negate:
      return negation_of(a);
    case Function::abs:
      return magnitude_of(a);
    default:
      return Enclosure::anything(a.dtype, Doubt::no_rule);
  }
}

}  // namespace

Enclosure enclose_integers(Function function, const PointwiseStep& step) {
  Enclosure result = whole_result(function, step);
  // Adding +0 takes the sign off a zero.
  result.low = std::trunc(result.low) + 0.0L;
  result.high = std::trunc(result.high) + 0.0L;
  const Enclosure type = Enclosure::anything(step.result_type, Doubt::range);
  return type.low <= result.low && result.high <= type.high ? result : type;
}

}  // namespace optruth::legal
