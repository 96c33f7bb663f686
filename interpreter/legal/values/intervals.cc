// An end that a Real cannot hold exactly is moved outwards by more than its rounding error.
#include "interpreter/legal/values/intervals.h"

#include <bit>

namespace optruth::legal {
namespace {

constexpr Real kSlack = 2 * std::numeric_limits<Real>::epsilon();

Enclosure empty_result(const Enclosure& a, const Enclosure& b) {
  return {.dtype = a.dtype,
          .doubt = a.doubt != Doubt::none ? a.doubt : b.doubt,
          .has_nan = a.has_nan || b.has_nan};
}

bool has_infinity(const Enclosure& x) { return x.has_numbers() && !x.is_finite(); }

void include_result(Real x, bool is_exact, Enclosure& result) {
  if (is_exact || x == 0 || !std::isfinite(x)) return result.include(x);
  result.include(x - std::abs(x) * kSlack);
  result.include(x + std::abs(x) * kSlack);
}

bool multiplies_exactly(Real a, Real b) {
  const auto bits = [](Real x) {
    if (x == 0 || !std::isfinite(x)) return 0;
    return static_cast<double>(x) == x ? significant_bits_of(x) : std::numeric_limits<Real>::digits;
  };
  return bits(a) + bits(b) <= std::numeric_limits<Real>::digits;
}

// The extremes of a product or a quotient are among those of the ends.
template <class Visit>
void for_each_corner(const Enclosure& a, const Enclosure& b, const Visit& visit) {
  if (!a.has_numbers() || !b.has_numbers()) return;
  const bool a_is_wide = comes_before(a.low, a.high);
  const bool b_is_wide = comes_before(b.low, b.high);
  visit(a.low, b.low);
  if (a_is_wide) visit(a.high, b.low);
  if (b_is_wide) visit(a.low, b.high);
  if (a_is_wide && b_is_wide) visit(a.high, b.high);
}

std::uint64_t significand_of(double x) {
  constexpr std::uint64_t kHidden = std::uint64_t{1} << 52;
  const auto bits = std::bit_cast<std::uint64_t>(std::abs(x));
  return bits < kHidden ? bits : bits % kHidden + kHidden;
}

}  // namespace

int last_place_of(Real x) {
  const auto number = static_cast<double>(x);
  const auto field = static_cast<int>(std::bit_cast<std::uint64_t>(std::abs(number)) >> 52);
  return std::max(field, 1) - 1075 + std::countr_zero(significand_of(number));
}

int significant_bits_of(Real x) {
  const std::uint64_t significand = significand_of(static_cast<double>(x));
  return 64 - std::countl_zero(significand) - std::countr_zero(significand);
}

Enclosure sum_of(const Enclosure& a, const Enclosure& b) {
  Enclosure result = empty_result(a, b);
  if (!a.has_numbers() || !b.has_numbers()) return result;
  const auto include_sum = [&](Real x, Real y) {
    const Real sum = x + y;
    include_result(sum, sum - x == y && sum - y == x, result);
  };
  include_sum(a.low, b.low);
  include_sum(a.high, b.high);
  result.has_nan |=
      (a.low == -kInfinity && b.high == kInfinity) || (a.high == kInfinity && b.low == -kInfinity);
  return result;
}

Enclosure product_of(const Enclosure& a, const Enclosure& b) {
  Enclosure result = empty_result(a, b);
  for_each_corner(a, b,
                  [&](Real x, Real y) { include_result(x * y, multiplies_exactly(x, y), result); });
  result.has_nan |= (a.reaches_zero() && has_infinity(b)) || (b.reaches_zero() && has_infinity(a));
  // Zero times anything finite lies between the corners, even where all of those are NaN.
  if ((a.reaches_zero() && b.low < b.high && has_infinity(b)) ||
      (b.reaches_zero() && a.low < a.high && has_infinity(a))) {
    result.include(0.0L);
    return with_both_zeros(result);
  }
  return result;
}

Enclosure quotient_of(const Enclosure& a, const Enclosure& b) {
  Enclosure result = empty_result(a, b);
  const bool changes_sign = b.has_numbers() && std::signbit(b.low) != std::signbit(b.high);
  if (a.has_numbers() && changes_sign) return Enclosure::anything(a.dtype, Doubt::range);
  for_each_corner(a, b, [&](Real x, Real y) {
    const Real quotient = x / y;
    include_result(quotient, quotient * y == x && multiplies_exactly(quotient, y), result);
  });
  result.has_nan |= (a.reaches_zero() && b.reaches_zero()) || (has_infinity(a) && has_infinity(b));
  return result;
}

Enclosure negation_of(const Enclosure& x) {
  Enclosure result = empty_result(x, x);
  result.low = -x.high;
  result.high = -x.low;
  return result;
}

Enclosure magnitude_of(const Enclosure& x) {
  Enclosure result = empty_result(x, x);
  if (!x.has_numbers()) return result;
  result.include(std::abs(x.low));
  result.include(std::abs(x.high));
  if (x.reaches_zero()) result.include(0.0L);
  return result;
}

Enclosure extremum_of(const Enclosure& a, const Enclosure& b, bool is_maximum) {
  Enclosure result = empty_result(a, b);
  if (!a.has_numbers() || !b.has_numbers()) return result;
  result.low = comes_before(a.low, b.low) == is_maximum ? b.low : a.low;
  result.high = comes_before(a.high, b.high) == is_maximum ? b.high : a.high;
  return result;
}

Enclosure widened(Enclosure x, Real absolute, Real relative) {
  if (absolute == 0 && relative == 0) return x;
  const auto margin = [&](Real end) {
    return absolute * (1 + kSlack) + std::abs(end) * (relative + kSlack);
  };
  if (std::isfinite(x.low)) x.low -= margin(x.low);
  if (std::isfinite(x.high) && margin(x.high) != 0) x.high += margin(x.high);
  x.is_canonical = false;
  return x;
}

Enclosure with_both_zeros(Enclosure x) {
  if (!x.reaches_zero()) return x;
  x.include(-0.0L);
  x.include(0.0L);
  x.is_canonical = false;
  return x;
}

}  // namespace optruth::legal
