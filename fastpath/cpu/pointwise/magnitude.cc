// An estimate that is within a unit is moved to its neighbour if the exact root lies past the point
// midway between them. That is decided on the squares, as whole numbers.
#include "fastpath/cpu/pointwise/magnitude.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace optruth::cpu {
namespace {

__extension__ using Wide = unsigned __int128;

template <class Float>
Float corrected(Float estimate, Float larger, Float smaller) {
  using Limits = std::numeric_limits<Float>;
  // Numbers are counted in halves of the last place of `larger`.
  const int unit = std::max(std::ilogb(larger), Limits::min_exponent - 1) - Limits::digits;
  const auto counted = [&](double x) { return static_cast<Wide>(std::ldexp(x, -unit)); };
  // The square of `smaller` in that unit is a whole part, and perhaps a fraction.
  int exponent = 0;
  const auto digits =
      static_cast<Wide>(std::ldexp(std::frexp(smaller, &exponent), Limits::digits + 1));
  const int shift = 2 * (unit - exponent + Limits::digits + 1);
  if (shift >= 128) return larger;
  const Wide square = digits * digits;
  const Wide sum = counted(larger) * counted(larger) + (square >> shift);
  const bool has_fraction = square >> shift << shift != square;

  // Whether the root rounds to the float after x.
  const auto is_past = [&](Float x) {
    const int place = std::max(std::ilogb(x), Limits::min_exponent - 1) - Limits::digits - unit;
    const Wide midway = counted(x) + (Wide{1} << place);
    const bool is_odd = (counted(x) >> (place + 1) & 1) != 0;
    return sum > midway * midway || (sum == midway * midway && (has_fraction || is_odd));
  };
  Float result = std::max(larger, std::nextafter(estimate, Float{0}));
  while (result < Limits::infinity() && is_past(result))
    result = std::nextafter(result, Limits::infinity());
  return result;
}

template <class Float>
Float rounded_magnitude(Float a, Float b) {
  // The C library lets a signalling NaN win over an infinity.
  if (std::isinf(a) || std::isinf(b)) return std::numeric_limits<Float>::infinity();
  const Float estimate = std::hypot(a, b);
  if (std::isnan(estimate) || a == 0 || b == 0) return estimate;
  return corrected(estimate, std::max(std::abs(a), std::abs(b)),
                   std::min(std::abs(a), std::abs(b)));
}

}  // namespace

float magnitude(float a, float b) {
  // A double decides, unless its error could reach across a point midway between two floats.
  const double root = std::sqrt(double{a} * a + double{b} * b);
  const auto below = static_cast<float>(root * (1 - 0x1p-50));
  return below == static_cast<float>(root * (1 + 0x1p-50)) ? below : rounded_magnitude(a, b);
}

double magnitude(double a, double b) { return rounded_magnitude(a, b); }

}  // namespace optruth::cpu
