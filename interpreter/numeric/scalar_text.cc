#include "interpreter/numeric/scalar_text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "interpreter/numeric/exact.h"
#include "interpreter/numeric/floats.h"

namespace optruth {
namespace {

bool consume(std::string_view& text, std::string_view prefix) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (!std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, lower)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool equals(std::string_view text, std::string_view word) {
  return consume(text, word) && text.empty();
}

bool consume_minus(std::string_view& text) { return !consume(text, "+") && consume(text, "-"); }

std::string_view consume_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<std::uint64_t> read_unsigned(std::string_view text) {
  const int base = consume(text, "0x") ? 16 : 10;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::optional<Decimal> read_decimal(std::string_view text, bool negative) {
  Decimal number{negative, std::string(consume_digits(text))};
  if (consume(text, ".")) {
    const std::string_view fraction = consume_digits(text);
    number.digits += fraction;
    number.exponent = -std::ssize(fraction);
  }
  if (consume(text, "e")) {
    constexpr std::uint64_t kPastAnyText = std::uint64_t{1} << 60;
    const bool downward = consume_minus(text);
    const std::string_view digits = consume_digits(text);
    if (digits.empty()) return std::nullopt;
    const auto shift = static_cast<std::int64_t>(
        std::min(read_unsigned(digits).value_or(kPastAnyText), kPastAnyText));
    number.exponent += downward ? -shift : shift;
  }
  if (number.digits.empty() || !text.empty()) return std::nullopt;
  return number;
}

std::uint64_t mantissa_mask(DType dtype) {
  return (std::uint64_t{1} << info(dtype).mantissa_bits) - 1;
}

std::optional<Scalar> read_nan(std::string_view payload, bool negative, DType dtype) {
  Scalar nan = quiet_nan(dtype);
  if (negative) nan.bits |= sign_mask(dtype);
  if (consume(payload, "(") && payload.ends_with(')')) {
    const std::optional<std::uint64_t> mantissa =
        read_unsigned(payload.substr(0, payload.size() - 1));
    if (!mantissa || *mantissa > mantissa_mask(dtype)) return std::nullopt;
    nan.bits = (nan.bits & ~mantissa_mask(dtype)) | *mantissa;
  } else if (!payload.empty()) {
    return std::nullopt;
  }
  return is_nan(nan) ? std::optional(nan) : std::nullopt;
}

std::optional<Scalar> read_float(std::string_view text, bool negative, DType dtype) {
  std::string_view word = text;
  consume(word, ".");
  if (equals(word, "inf") || equals(word, "infinity")) {
    const Scalar infinity = overflowed(dtype, negative);
    return is_infinite(infinity) ? std::optional(infinity) : std::nullopt;
  }
  if (consume(word, "nan")) return read_nan(word, negative, dtype);
  const std::optional<Decimal> number = read_decimal(text, negative);
  if (!number) return std::nullopt;

  // The number lies between the nearest double's neighbours. If they round alike, so does it.
  double nearest = 0;
  if (std::from_chars(text.begin(), text.end(), nearest).ec == std::errc()) {
    if (negative) nearest = -nearest;
    if (dtype == DType::f64) return from_double(dtype, nearest);
    const Scalar below = from_double(dtype, std::nextafter(nearest, -HUGE_VAL));
    if (below == from_double(dtype, std::nextafter(nearest, HUGE_VAL))) return below;
  }
  return round_decimal(*number, dtype);
}

std::optional<Scalar> read_integer(std::string_view text, bool negative, DType dtype) {
  if (const std::optional<std::uint64_t> value = read_unsigned(text)) {
    if (!negative && *value <= info(dtype).mask() >> 1) return from_bits(dtype, *value);
    return exact_integer({negative, std::to_string(*value)}, dtype);
  }
  const std::optional<Decimal> number = read_decimal(text, negative);
  return number ? exact_integer(*number, dtype) : std::nullopt;
}

std::string values_of(DType dtype) {
  const ElementType& type = info(dtype);
  if (type.is(kPred)) return "true, false, 1 and 0";
  if (type.is(kUnsigned)) return fmt::format("the integers from 0 to {}", type.mask());
  if (type.is(kSigned)) {
    return fmt::format("the integers from -{} to {}", (type.mask() >> 1) + 1, type.mask() >> 1);
  }
  if (type.specials == Specials::ieee) return "decimal numbers, inf and nan";
  return type.specials == Specials::none ? "decimal numbers" : "decimal numbers and nan";
}

std::string nan_to_string(const Scalar& x) {
  const Scalar usual = quiet_nan(x.dtype);
  std::string text = sign_bit(x) != sign_bit(usual) ? "-nan" : "nan";
  const std::uint64_t mask = mantissa_mask(x.dtype);
  if ((x.bits & mask) != (usual.bits & mask)) text += fmt::format("({:#x})", x.bits & mask);
  return text;
}

}  // namespace

Scalar parse_scalar(std::string_view text, DType dtype) {
  if (dtype == DType::pred && (equals(text, "true") || equals(text, "false"))) {
    return from_bool(equals(text, "true"));
  }
  std::string_view magnitude = text;
  const bool negative = consume_minus(magnitude);
  const std::optional<Scalar> value = info(dtype).is(kFloat)
                                          ? read_float(magnitude, negative, dtype)
                                          : read_integer(magnitude, negative, dtype);
  if (!value) {
    fail(ErrorKind::malformed, "'{}' is not a value of {}, which takes {}", excerpt(text), dtype,
         values_of(dtype));
  }
  return *value;
}

Scalar parse_bits(std::string_view text, DType dtype) {
  const std::optional<std::uint64_t> bits = read_unsigned(text);
  if (!bits || *bits > info(dtype).mask()) {
    fail(ErrorKind::malformed, "'{}' is not a bit pattern of {}, which takes 0x0 to {:#x}",
         excerpt(text), dtype, info(dtype).mask());
  }
  return {dtype, *bits};
}

std::string to_string(const Scalar& x) {
  if (x.is(kComplex)) {
    return fmt::format("({}, {})", to_string(real_part(x)), to_string(imag_part(x)));
  }
  if (x.is(kPred)) return x.bits != 0 ? "true" : "false";
  if (x.is(kSigned)) return std::to_string(signed_value(x));
  if (x.is(kUnsigned)) return std::to_string(x.bits);
  if (is_nan(x)) return nan_to_string(x);
  if (x.dtype == DType::f64) return fmt::format("{}", to_double(x));
  return fmt::format("{}", static_cast<float>(to_double(x)));
}

}  // namespace optruth
