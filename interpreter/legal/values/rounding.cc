#include "interpreter/legal/values/rounding.h"

#include <array>
#include <bit>

#include "interpreter/legal/values/intervals.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

Real detour_of(DType dtype) {
  const int bits = info(dtype).bits;
  if (bits <= 8) return 0x1p-7L;
  return bits == 16 ? 0x1p-23L : bits == 32 ? 0x1p-52L : 0x1p-62L;
}

// A type without infinities gives NaN or its largest value, or anything if it has no NaN either.
Enclosure within_finite_type(Enclosure x, bool keeps_excess) {
  const Real largest = limits_of(x.dtype).largest;
  const bool overflows = x.magnitude() > largest;
  if (info(x.dtype).specials == Specials::none && (x.has_nan || (overflows && !x.is_finite())))
    return Enclosure::anything(x.dtype, Doubt::any_value);
  if (!overflows) return x;
  x.has_nan |= info(x.dtype).specials != Specials::none;
  x.low = keeps_excess ? std::min(x.low, largest) : std::clamp(x.low, -largest, largest);
  x.high = keeps_excess ? std::max(x.high, -largest) : std::clamp(x.high, -largest, largest);
  return x;
}

}  // namespace

const FloatLimits& limits_of(DType dtype) {
  static const auto table = [] {
    std::array<FloatLimits, kElementTypes.size()> all{};
    for (const ElementType& type : kElementTypes) {
      if (!type.is(kFloat)) continue;
      const Real least = smallest_normal(type.dtype);
      all[static_cast<std::size_t>(type.dtype)] = {type.mantissa_bits + 1,
                                                   std::ilogb(least),
                                                   std::ldexp(0.5L, -type.mantissa_bits),
                                                   least,
                                                   std::ldexp(least, -type.mantissa_bits),
                                                   largest_finite(type.dtype),
                                                   detour_of(type.dtype)};
    }
    return all;
  }();
  return table[static_cast<std::size_t>(dtype)];
}

Real nearest_in(DType dtype, Real x) {
  const Real size = std::abs(x);
  if (dtype == DType::f64 && size < 0x1p1023L) return static_cast<double>(x);
  if (dtype == DType::f32 && size < 0x1p127L) return static_cast<float>(x);
  if (size >= 0x1p900L)
    return dtype == DType::f64 && std::isfinite(x) ? 0x1p200L * static_cast<double>(x * 0x1p-200L)
                                                   : x;
  // Adding a number whose last place is the type's makes the hardware round.
  const FloatLimits& limits = limits_of(dtype);
  const int top =
      static_cast<int>(std::bit_cast<std::uint64_t>(static_cast<double>(size)) >> 52) - 1023;
  const int place = std::max(top, limits.least_exponent) - limits.precision + 1;
  const Real shift = std::bit_cast<double>(
      static_cast<std::uint64_t>(place + std::numeric_limits<Real>::digits - 1 + 1023) << 52);
  return std::copysign(size + shift - shift, x);
}

Enclosure Rounding::flushed(Enclosure x) const {
  if (freedoms_.flushes_subnormals.empty() || !flushes(x.dtype)) return x;
  const Real least = limits_of(x.dtype).least_normal;
  const bool is_negative = x.low < 0 && x.high > -least;
  const bool is_positive = x.high > 0 && x.low < least;
  if (is_negative) x.include(-0.0L);
  if (is_positive) x.include(0.0L);
  x.is_canonical = x.is_canonical && !is_negative && !is_positive;
  return x;
}

// Rounding is monotonic, so the ends of an interval round to the ends of its results.
Real Rounding::stored_end(Real end, DType dtype, Real outwards) const {
  const FloatLimits& limits = limits_of(dtype);
  Real rounded = nearest_in(dtype, end);
  if (rounded != end && freedoms_.excess_precision)
    rounded = nearest_in(dtype, end + outwards * std::abs(end) * limits.detour);
  if (std::abs(rounded) > limits.largest && info(dtype).specials == Specials::ieee)
    rounded *= kInfinity;
  const bool is_further = outwards < 0 ? end < rounded : end > rounded;
  return freedoms_.excess_precision && is_further ? end : rounded;
}

Enclosure Rounding::stored(Enclosure x, DType dtype) const {
  x.dtype = dtype;
  x.is_canonical = false;
  const ElementType& type = info(dtype);
  if (is_exact()) return x;
  if (!type.has_sign()) {
    const bool fits = x.is_point() && x.low > 0 && to_double(scalar_of(dtype, x.low)) == x.low;
    return fits ? x : Enclosure::anything(dtype, Doubt::no_standard);
  }
  if (x.has_numbers()) {
    x = flushed(x);
    x.low = stored_end(x.low, dtype, -1);
    x.high = stored_end(x.high, dtype, 1);
    x = flushed(x);
  }
  if (type.specials == Specials::ieee) return x;
  // The one zero of such a type is +0.
  if (type.specials == Specials::nan_negative_zero && x.reaches_zero()) x.include(0.0L);
  return within_finite_type(x, freedoms_.excess_precision);
}

}  // namespace optruth::legal
