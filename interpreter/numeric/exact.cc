#include "interpreter/numeric/exact.h"

#include <algorithm>

#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/ratio.h"

namespace optruth {
namespace {

// Bounds the work by changes that cannot alter a rounding: a midpoint between doubles has under 800
// digits, so later ones only count as a remainder, and no type reaches 10^±400.
Ratio to_ratio(const Decimal& number) {
  constexpr std::int64_t kMostDigits = 800;
  constexpr std::int64_t kMostDecades = 400;
  const std::size_t first = number.digits.find_first_not_of('0');
  if (first == std::string::npos) return {number.negative, 0};
  const std::int64_t decade =
      std::clamp(number.exponent + static_cast<std::int64_t>(number.digits.size() - first),
                 -kMostDecades, kMostDecades);
  std::string digits = number.digits.substr(first, kMostDigits);
  if (number.digits.find_first_not_of('0', first + digits.size()) != std::string::npos)
    digits += '1';
  const std::int64_t exponent = decade - std::ssize(digits);
  const Integer scale = pow(Integer(10), static_cast<unsigned>(std::abs(exponent)));
  if (exponent < 0) return {number.negative, Integer(digits), scale};
  return {number.negative, Integer(digits) * scale};
}

}  // namespace

Scalar round_decimal(const Decimal& number, DType float_type) {
  return round_ratio(float_type, to_ratio(number));
}

std::optional<Scalar> exact_integer(const Decimal& number, DType integer_type) {
  const Ratio ratio = to_ratio(number);
  if (ratio.numerator % ratio.denominator != 0) return std::nullopt;
  const Integer magnitude = ratio.numerator / ratio.denominator;
  const ElementType& type = info(integer_type);
  Integer most = type.largest();
  if (ratio.negative) most = type.is(kSigned) ? most + 1 : Integer(0);
  if (magnitude > most) return std::nullopt;
  const auto bits = magnitude.convert_to<std::uint64_t>();
  return from_bits(integer_type, ratio.negative ? 0 - bits : bits);
}

Scalar exact_hypotenuse(const Scalar& a, const Scalar& b) {
  // With this many bits in the root, its remainder counts only as one more bit.
  constexpr int kExtraBits = 64;
  const int exponent = std::min(unpack(a).exponent, unpack(b).exponent) - kExtraBits;
  Integer squares;
  for (const Dyadic& side : {unpack(a), unpack(b)}) {
    squares += pow(Integer(side.significand) << (side.exponent - exponent), 2);
  }
  Integer rest;
  const Integer root = sqrt(squares, rest);
  return round_ratio(a.dtype, {false, 2 * root + (rest == 0 ? 0 : 1), 1, exponent - 1});
}

}  // namespace optruth
