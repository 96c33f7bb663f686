#include "interpreter/numeric/exact.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "interpreter/numeric/floats.h"

namespace optruth {
namespace {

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

Scalar round_ratio(DType dtype, Ratio value) {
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

Ratio sum(const Dyadic& a, const Dyadic& b) {
  const int exponent = std::min(a.exponent, b.exponent);
  const auto scaled = [&](const Dyadic& term) {
    const Integer magnitude = Integer(term.significand) << (term.exponent - exponent);
    return term.negative ? -magnitude : magnitude;
  };
  const Integer total = scaled(a) + scaled(b);
  return {total == 0 ? a.negative && b.negative : total < 0, abs(total), 1, exponent};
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

Scalar exact_arithmetic(Function function, const Scalar& lhs, const Scalar& rhs) {
  const Dyadic a = unpack(lhs);
  Dyadic b = unpack(rhs);
  const bool negative = a.negative != b.negative;
  if (function == Function::multiply) {
    return round_ratio(
        lhs.dtype, {negative, Integer(a.significand) * b.significand, 1, a.exponent + b.exponent});
  }
  if (function == Function::divide) {
    return round_ratio(lhs.dtype,
                       {negative, a.significand, b.significand, a.exponent - b.exponent});
  }
  if (function == Function::subtract) b.negative = !b.negative;
  return round_ratio(lhs.dtype, sum(a, b));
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
