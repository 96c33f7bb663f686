#include "interpreter/numeric/scalar.h"

#include <cmath>

#include "interpreter/numeric/floats.h"

namespace optruth {
namespace {

Scalar saturate(double value, DType to) {
  if (std::isnan(value)) return {to};
  const ElementType& type = info(to);
  const bool is_signed = type.is(kSigned);
  const double past_largest = std::ldexp(1.0, is_signed ? type.bits - 1 : type.bits);
  if (value >= past_largest) return from_bits(to, type.largest());
  if (value >= 0) return from_bits(to, static_cast<std::uint64_t>(value));
  if (!is_signed) return {to};
  if (value <= -past_largest) return from_bits(to, ~type.largest());
  return from_bits(to, static_cast<std::int64_t>(value));
}

Scalar convert_real(const Scalar& x, DType to) {
  if (x.dtype == to) return x;
  if (x.is(kFloat)) {
    const double value = to_double(x);
    if (to == DType::pred) return from_bool(value != 0);
    return info(to).is(kFloat) ? from_double(to, value) : saturate(value, to);
  }
  if (to == DType::pred) return from_bool(x.bits != 0);
  const bool negative = x.is(kSigned) && signed_value(x) < 0;
  const std::uint64_t extended = negative ? signed_value(x) : x.bits;
  if (info(to).is(kInteger)) return from_bits(to, extended);
  // Not by way of a double, which would round a 64-bit integer twice.
  return round_to(to, {negative, negative ? 0 - extended : extended, 0});
}

}  // namespace

Scalar convert(const Scalar& x, DType to) {
  if (x.dtype == to) return x;
  const Scalar real = convert_real(real_part(x), part_type(to));
  if (!info(to).is(kComplex)) return real;
  return make_complex(real,
                      x.is(kComplex) ? convert_real(imag_part(x), real.dtype) : Scalar{real.dtype});
}

}  // namespace optruth
