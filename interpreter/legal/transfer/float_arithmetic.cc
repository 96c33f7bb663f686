// A compiler may regroup a run of additions as it may regroup one sum. In any grouping, n terms
// whose magnitudes add up to M err by at most (n - 1) u M (Jeannerod and Rump, 2013). Two runs that
// are enclosed with that allowance need u (n_a M_b + n_b M_a) more when they join.
//
// Each step of a run of multiplications and divisions errs by a factor within 1 +- u, whatever the
// grouping. So regrouping matters only where it makes an exact step round, or leaves the range.
#include "interpreter/legal/transfer/arithmetic.h"
#include "interpreter/legal/values/intervals.h"

namespace optruth::legal {
namespace {

// What only a rare grouping gives is left out of the usual enclosure.
bool allows_for_rare_groupings(const Rounding& rounding) {
  return rounding.rigor() != Rigor::usual && !rounding.is_exact();
}

// Just beside a tie, a result that passes through a long double may go the other way. A search
// rounds once. No narrower type has such a case, since the next one has over twice its bits.
bool may_round_twice(const Enclosure& exact, const Rounding& rounding) {
  return exact.dtype == DType::f64 && rounding.freedoms().excess_precision && exact.is_finite() &&
         static_cast<double>(exact.low) != static_cast<double>(exact.high);
}

// The partial sums that the terms of another run meet within this one. The width that a long sum
// was given for its own roundings tells how large they get: it is over five times their root mean
// square, for each root of a rounding.
Real partial_sums_in(const Enclosure& x, const Run& run, const Rounding& rounding) {
  const bool is_worst_case = run.count <= kFewInRun || run.is_tight ||
                             rounding.rigor() == Rigor::proof ||
                             (run.balance == 0 && rounding.rigor() != Rigor::usual);
  if (is_worst_case || !x.is_finite()) return run.size;
  const Real root = std::sqrt(static_cast<Real>(run.count));
  return std::min<Real>(run.size,
                        x.magnitude() + (x.high - x.low) / (4 * root * limits_of(x.dtype).unit));
}

// A compiler may see that the program itself made a +0, as a constant or from a mask.
bool is_known_zero(const Enclosure& x, int operand, const PointwiseStep& step) {
  return step.is_made[operand] && x.contains(0.0L) &&
         step.rounding.freedoms().regroups_instructions && !step.rounding.is_exact();
}

// The binary logarithm of the largest product of some of a run's factors, or of its reciprocal.
// Those above 1 and those below it differ by that of the whole product.
double farthest_exponent(const Run& run, const Enclosure& product) {
  if (!product.is_finite() || product.magnitude() == 0) return run.size;
  const double whole = std::abs(std::ilogb(product.magnitude()) + 0.5) + 0.5;
  return std::min(run.size, (run.size + whole) / 2);
}

Enclosure added(const Enclosure& a, const Enclosure& b, const PointwiseStep& step) {
  const Rounding& rounding = step.rounding;
  const FloatLimits& limits = limits_of(step.result_type);
  Enclosure sum = sum_of(a, b);
  const bool rounds_twice = may_round_twice(sum, rounding);
  const Run left = sum_run_of(a, rounding.freedoms());
  const Run right = sum_run_of(b, rounding.freedoms());
  Run run{Run::Kind::sum, true, std::min(left.fineness, right.fineness), left.count_with(right),
          left.size + right.size};
  run.has_fold = left.has_fold || right.has_fold;
  if (run.count > 2 && !rounding.is_exact() && !is_exact_sum(run, step.result_type, rounding)) {
    if (run.size * (1 + run.count * limits.unit) > limits.largest &&
        allows_for_rare_groupings(rounding))
      return Enclosure::anything(step.result_type, Doubt::range);
    const Real flushed = rounding.flushes(step.result_type) && run.fineness < limits.least_exponent
                             ? run.count * limits.least_normal
                             : 0;
    const Real within_left = partial_sums_in(a, left, rounding);
    const Real within_right = partial_sums_in(b, right, rounding);
    const Real largest = within_left + within_right;
    const Real reach = roundings_in(left, largest, step.result_type, rounding) * within_right +
                       roundings_in(right, largest, step.result_type, rounding) * within_left +
                       left.owed() * Real{left.size} + right.owed() * Real{right.size};
    if (left.balance > 0 && right.balance > 0) run.balance = std::min(left.balance, right.balance);
    if (std::isfinite(run.size))
      sum = widened(sum, reach * limits.unit * kAllowanceMargin + flushed);
    run.is_tight = false;
  }
  // -0 - (u + v) and (-0 - u) - v differ where u and v cancel.
  if (run.count > 2) sum = with_both_zeros(sum);
  // Where a compiler drops the addition of a zero, -0 stays -0.
  const bool keeps_zero = (is_known_zero(a, 0, step) && b.contains(-0.0L)) ||
                          (is_known_zero(b, 1, step) && a.contains(-0.0L));
  if (keeps_zero) sum.include(-0.0L);
  sum = rounding.stored(sum, step.result_type);
  if (rounding.freedoms().regroups_instructions) sum.run = run;
  sum.is_searchable = run.count == 2 && !rounds_twice && !keeps_zero;
  return sum;
}

Enclosure by_reciprocal(const Enclosure& a, const Enclosure& b, const Rounding& rounding) {
  return product_of(a, rounding.stored(quotient_of(Enclosure::between(b.dtype, 1, 1), b), b.dtype));
}

Enclosure divided(const Enclosure& a, const Enclosure& b, const Rounding& rounding) {
  const Freedoms& freedoms = rounding.freedoms();
  Enclosure quotient = quotient_of(a, b);
  if (rounding.is_exact()) return quotient;
  // a / b is a run of a and 1 / b, once anything rounds. A search refuses that for a lone division.
  const bool is_exact = quotient.is_point() && nearest_in(a.dtype, quotient.low) == quotient.low;
  if (freedoms.divides_by_reciprocal ||
      (freedoms.regroups_instructions && !is_exact && b.is_finite() && !b.reaches_zero()))
    quotient.include(by_reciprocal(a, b, rounding));
  const double ulps = freedoms.ulps_of_division(a.dtype);
  const FloatLimits& limits = limits_of(a.dtype);
  return widened(quotient, ulps * limits.least_positive, 2 * ulps * limits.unit);
}

Enclosure multiplied(const Enclosure& a, const Enclosure& b, bool divides,
                     const PointwiseStep& step) {
  const Rounding& rounding = step.rounding;
  const FloatLimits& limits = limits_of(step.result_type);
  Enclosure product = divides ? divided(a, b, rounding) : product_of(a, b);
  if (!divides && step.has_twin_operands && product.low < 0) product.low = 0;
  const Run left = product_run_of(a, rounding.freedoms());
  const Run right = product_run_of(b, rounding.freedoms());
  // A power of two takes no bits, and is the one exact divisor.
  const int bits = divides && right.fineness > 0
                       ? kManyBits
                       : std::min<int>(left.fineness + right.fineness, kManyBits);
  Run run{Run::Kind::product, true, static_cast<std::int16_t>(bits), left.count_with(right),
          left.size + right.size};
  if (run.count > 2 && !rounding.is_exact()) {
    if (farthest_exponent(run, product) >= -limits.least_exponent &&
        allows_for_rare_groupings(rounding))
      return Enclosure::anything(step.result_type, Doubt::range);
    run.is_tight = bits <= limits.precision;
    if (!run.is_tight)
      product =
          widened(product, 0, (1.0L + left.owed() + right.owed()) * limits.unit * kAllowanceMargin);
  }
  // A product with a mask may become a select, which gives +0 whatever the other factor is.
  const bool may_select = !divides && !product.contains(0.0L) &&
                          (is_known_zero(a, 0, step) || is_known_zero(b, 1, step));
  if (may_select) product.include(0.0L);
  product = rounding.stored(product, step.result_type);
  if (rounding.freedoms().regroups_instructions) product.run = run;
  const bool is_approximate = divides && rounding.freedoms().approximates_division(a.dtype);
  const bool rounds_twice =
      a.dtype == DType::f64 &&
      may_round_twice(divides ? quotient_of(a, b) : product_of(a, b), rounding);
  product.is_searchable = run.count == 2 && !may_select && !is_approximate && !rounds_twice;
  return product;
}

// A remainder is exact, and rises with the dividend until that passes a multiple of the divisor.
Enclosure remainder_of(const Enclosure& a, const Enclosure& b) {
  if (!a.is_finite() || !b.is_finite() || b.reaches_zero())
    return Enclosure::anything(a.dtype, Doubt::no_rule);
  const Enclosure times = quotient_of(a, b);
  Enclosure result =
      Enclosure::between(a.dtype, a.low < 0 ? -b.magnitude() : 0, a.high > 0 ? b.magnitude() : 0);
  if (std::trunc(times.low) == std::trunc(times.high)) {
    const Real whole = -std::trunc(times.low);
    result = sum_of(a, product_of(b, Enclosure::between(a.dtype, whole, whole)));
  }
  result.has_nan = times.has_nan;
  result.doubt = times.doubt;
  return with_both_zeros(result);
}

Enclosure with_ends(Enclosure x, Real (*function)(Real)) {
  if (x.has_numbers()) {
    x.low = function(x.low);
    x.high = function(x.high);
  }
  x.run = {};
  return x;
}

Enclosure finiteness_of(const Enclosure& x) {
  const bool may_be_finite = x.has_numbers() && x.low < kInfinity && x.high > -kInfinity;
  Enclosure result =
      Enclosure::between(DType::pred, x.is_finite() && !x.has_nan ? 1 : 0, may_be_finite ? 1 : 0);
  result.doubt = x.doubt;
  return result;
}

// The functions that no compiler regroups.
Enclosure outside_runs(Function function, const PointwiseStep& step, const Enclosure& a) {
  const Rounding& rounding = step.rounding;
  switch (function) {
    case Function::maximum:
    case Function::minimum:
      return float_extremum(a, step.x[1], function == Function::maximum, rounding);
    case Function::clamp:
      return float_extremum(float_extremum(step.x[1], a, true, rounding), step.x[2], false,
                            rounding);
    case Function::remainder:
      return remainder_of(a, rounding.flushed(step.x[1]));
    case Function::abs:
      return magnitude_of(a);
    case Function::sign:
      return with_ends(a, [](Real x) { return x == 0 ? x : std::copysign(1.0L, x); });
    case Function::floor:
      return with_ends(a, [](Real x) { return std::floor(x); });
    case Function::ceil:
      return with_ends(a, [](Real x) { return std::ceil(x); });
    case Function::round_nearest_afz:
      return with_ends(a, [](Real x) { return std::round(x); });
    case Function::round_nearest_even:
      return with_ends(a, [](Real x) { return std::nearbyint(x); });
    default:
      return Enclosure::anything(step.result_type, Doubt::no_rule);
  }
}

}  // namespace

Run sum_run_of(const Enclosure& x, const Freedoms& freedoms) {
  if (x.run.kind == Run::Kind::sum && freedoms.regroups_instructions) return x.run;
  Run run{Run::Kind::sum, true, kUnknownPlace, 1, static_cast<double>(x.magnitude())};
  if (x.low == x.high && x.is_finite())
    run.fineness = x.low == 0 ? kNoPlace : static_cast<std::int16_t>(last_place_of(x.low));
  // An infinity or a NaN decides a sum in any grouping.
  if (!x.has_numbers() || (x.low == x.high && !x.is_finite()))
    run = {Run::Kind::sum, true, kNoPlace};
  return run;
}

// Unrelated errors add up as the root of their number, and 4 roots are 7 standard deviations.
Real roundings_in(const Run& run, Real reach, DType dtype, const Rounding& rounding) {
  if (run.count <= kFewInRun || rounding.rigor() == Rigor::proof) return run.count;
  const Real unrelated = 4 * std::sqrt(static_cast<Real>(run.count));
  if (rounding.rigor() == Rigor::usual) return unrelated;
  const bool is_measured = limits_of(dtype).unit * reach <= kCoarsestPlace * run.size / run.count;
  return is_measured ? std::min<Real>(run.count, unrelated + run.lean() * run.count) : run.count;
}

Run product_run_of(const Enclosure& x, const Freedoms& freedoms) {
  if (x.run.kind == Run::Kind::product && freedoms.regroups_instructions) return x.run;
  Run run{Run::Kind::product, true, kManyBits};
  if (x.low == x.high || !x.has_numbers()) {
    const int bits = x.is_finite() && x.low != 0 ? significant_bits_of(x.low) : 1;
    run.fineness = static_cast<std::int16_t>(bits == 1 ? 0 : bits);
  }
  if (x.is_finite() && x.magnitude() != 0)
    run.size = std::abs(std::ilogb(static_cast<double>(x.magnitude())) + 0.5) + 0.5;
  return run;
}

// Every partial sum is a multiple of the last place, and no larger than the total of the
// magnitudes.
bool is_exact_sum(const Run& run, DType dtype, const Rounding& rounding) {
  const FloatLimits& limits = limits_of(dtype);
  if (run.fineness == kNoPlace || run.fineness == kUnknownPlace) return run.fineness == kNoPlace;
  if (rounding.flushes(dtype) && run.fineness < limits.least_exponent) return false;
  // The total is itself a rounded double, so in f64 it must stay below the limit.
  const double places = std::ldexp(run.size, -run.fineness - limits.precision);
  return (dtype == DType::f64 ? places < 1 : places <= 1) && run.size <= limits.largest;
}

Enclosure float_extremum(const Enclosure& a, const Enclosure& b, bool is_maximum,
                         const Rounding& rounding) {
  const Enclosure left = rounding.flushed(a);
  const Enclosure right = rounding.flushed(b);
  Enclosure result = extremum_of(left, right, is_maximum);
  if (!left.reaches_zero() || !right.reaches_zero() ||
      (left.is_point() && right.is_point() &&
       !declares(rounding.freedoms().ignores_zero_sign, a.dtype)))
    return result;
  // Of two that it takes for equal, a back end may give either.
  if (rounding.flushes(a.dtype)) {
    const Real least = limits_of(a.dtype).least_normal;
    result.include(std::max(std::min(left.low, right.low), -least));
    result.include(std::min(std::max(left.high, right.high), least));
  }
  return with_both_zeros(result);
}

Enclosure enclose_floats(Function function, const PointwiseStep& step) {
  const Rounding& rounding = step.rounding;
  const Enclosure a = rounding.flushed(step.x[0]);
  const auto negated = [](const Enclosure& x) {
    Enclosure result = negation_of(x);
    result.run = x.run;
    return result;
  };
  Enclosure result;
  switch (function) {
    case Function::add:
      return added(a, rounding.flushed(step.x[1]), step);
    case Function::subtract:
      return added(a, negated(rounding.flushed(step.x[1])), step);
    case Function::multiply:
    case Function::divide:
      return multiplied(a, rounding.flushed(step.x[1]), function == Function::divide, step);
    case Function::is_finite:
      return finiteness_of(a);
    case Function::negate:
      result = rounding.stored(negated(a), step.result_type);
      break;
    default:
      result = rounding.stored(outside_runs(function, step, a), step.result_type);
  }
  result.is_searchable = true;
  return result;
}

}  // namespace optruth::legal
