#include "interpreter/legal/transfer/scalars.h"

#include <cmath>

#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

using Kind = Latitude::Kind;

Scalar zero_like(const Scalar& x) { return from_double(x.dtype, sign_bit(x) ? -0.0 : 0.0); }

bool is_open_integer_edge(Function function, const Scalar& a, const Scalar& b) {
  const ElementType& type = info(a.dtype);
  switch (function) {
    case Function::divide:
    case Function::remainder:
      return b.bits == 0 ||
             (type.is(kSigned) && a.bits == (type.mask() >> 1) + 1 && b.bits == type.mask());
    case Function::shift_left:
    case Function::shift_right_arithmetic:
    case Function::shift_right_logical:
      return b.bits >= static_cast<std::uint64_t>(type.bits);
    default:
      return false;
  }
}

bool fits_integer(double value, DType dtype) {
  const ElementType& type = info(dtype);
  const double past = std::ldexp(1.0, type.is(kSigned) ? type.bits - 1 : type.bits);
  return std::trunc(value) >= (type.is(kSigned) ? -past : 0) && value < past;
}

// Whether the operation on doubles, which gave `result`, lost nothing.
bool is_exact(Function function, double a, double b, double result) {
  if (!std::isfinite(a) || !std::isfinite(b) || a == 0 || b == 0) return true;
  constexpr double kLeastWithExactError = 0x1p-960;
  switch (function) {
    case Function::add:
      return result - a == b && result - b == a;
    case Function::subtract:
      return a - result == b && result + b == a;
    case Function::multiply:
      return std::abs(result) > kLeastWithExactError && std::fma(a, b, -result) == 0;
    case Function::divide:
      return std::abs(a) > kLeastWithExactError && std::fma(result, b, -a) == 0;
    default:
      return true;
  }
}

// The operands with any of their subnormals flushed.
std::vector<PointwiseOperands> flushings(const PointwiseOperands& x, const Freedoms& freedoms) {
  std::vector<PointwiseOperands> all = {x};
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t k = may_flush(x[i], freedoms) ? all.size() : 0; k-- > 0;) {
      all.push_back(all[k]);
      all.back()[i] = zero_like(x[i]);
    }
  }
  return all;
}

// Adds what an operation with the real result `wide` may give.
void add_float_result(double wide, DType dtype, const Freedoms& freedoms, Latitude& latitude) {
  latitude.kind = std::max(latitude.kind, kind_of_rounding(wide, dtype));
  append_roundings(wide, dtype, freedoms, latitude.others);
  latitude.rounds |= !std::isnan(wide) && to_double(from_double(dtype, wide)) != wide;
}

void add_extrema(Function function, const Scalar& a, const Scalar& b, const Freedoms& freedoms,
                 std::vector<Scalar>& out) {
  const Scalar canonical = apply(function, a, b);
  out.push_back(canonical);
  if (may_flush(canonical, freedoms)) out.push_back(zero_like(canonical));
  if (!acts_as_zero(a, freedoms) || !acts_as_zero(b, freedoms)) return;
  if (may_flush(a, freedoms) || may_flush(b, freedoms) ||
      declares(freedoms.ignores_zero_sign, a.dtype)) {
    out.insert(out.end(), {a, b, zero_like(a), zero_like(b)});
  }
}

Latitude float_latitude(Function function, const PointwiseOperands& x, const Freedoms& freedoms) {
  Latitude latitude;
  if (function == Function::maximum || function == Function::minimum) {
    add_extrema(function, x[0], x[1], freedoms, latitude.others);
  } else if (function == Function::clamp) {
    std::vector<Scalar> raised;
    add_extrema(Function::maximum, x[1], x[0], freedoms, raised);
    for (const Scalar& value : raised)
      add_extrema(Function::minimum, value, x[2], freedoms, latitude.others);
  } else {
    for (const PointwiseOperands& y : flushings(x, freedoms)) {
      const Scalar a = convert(y[0], DType::f64);
      const Scalar b = convert(y[1], DType::f64);
      const double wide = to_double(element(Elementwise{function}, {a, b}));
      add_float_result(wide, x[0].dtype, freedoms, latitude);
      latitude.rounds |= !is_exact(function, to_double(a), to_double(b), wide);
    }
  }
  return latitude;
}

// A complex operation is open if that on either part is.
Latitude of_parts(const Op& op, const PointwiseOperands& x, const Freedoms& freedoms) {
  Latitude latitude;
  for (const auto part : {real_part, imag_part}) {
    const Latitude own = latitude_of(op, {part(x[0]), part(x[1]), part(x[2])}, freedoms);
    if (!own.is_settled()) latitude.kind = Kind::unknown;
    latitude.rounds |= own.rounds;
  }
  return latitude;
}

// Whether the order of two complex operands rests on the sign of a zero.
bool has_tie_of_zeros(const PointwiseOperands& x) {
  const auto ties = [](const Scalar& a, const Scalar& b) {
    return a != b && is_zero(a) && is_zero(b);
  };
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Scalar& a = x[i];
    const Scalar& b = x[(i + 1) % x.size()];
    if (a.dtype != b.dtype) continue;
    if (ties(real_part(a), real_part(b)) || (a.bits == b.bits && ties(imag_part(a), imag_part(b))))
      return true;
  }
  return false;
}

Latitude open_results(const Elementwise& op, const PointwiseOperands& x, const Freedoms& freedoms) {
  if (x[0].is(kBits))
    return {is_open_integer_edge(op.kind, x[0], x[1]) ? Kind::any_value : Kind::listed};
  if (row_of(op.kind).gives != Gives::same && op.kind != Function::abs) return {};
  if (x[0].is(kFloat)) return float_latitude(op.kind, x, freedoms);
  switch (op.kind) {
    case Function::maximum:
    case Function::minimum:
    case Function::clamp:
      if (std::ranges::any_of(x, is_nan) || has_tie_of_zeros(x)) return {Kind::unknown};
      [[fallthrough]];
    case Function::add:
    case Function::subtract:
    case Function::negate:
      return of_parts(op, x, freedoms);
    default:
      return {Kind::unknown};
  }
}

Latitude open_results(const Compare& op, const PointwiseOperands& x, const Freedoms& freedoms) {
  Latitude latitude;
  if (x[0].is(kComplex)) {
    const bool orders = op.comparison_direction > Direction::ne;
    const auto is_open = [&](const Scalar& z) {
      return may_flush(z, freedoms) || (orders && is_nan(z));
    };
    return {std::ranges::any_of(x, is_open) ? Kind::unknown : Kind::listed};
  }
  // A total order places a NaN by its sign, and this one has none.
  if (reads_nan_bits(op) && info(x[0].dtype).specials == Specials::nan_negative_zero &&
      std::ranges::any_of(x, is_nan))
    return {Kind::unknown};
  for (const PointwiseOperands& y : flushings(x, freedoms))
    latitude.others.push_back(element(op, y));
  return latitude;
}

Latitude open_results(const Convert& op, const PointwiseOperands& x, const Freedoms& freedoms) {
  if (info(op.dtype).is(kComplex)) {
    const Scalar z = x[0].is(kComplex) ? x[0] : Scalar{x[0].dtype, x[0].bits, x[0].bits};
    return of_parts(Convert{part_type(op.dtype)}, {z}, freedoms);
  }
  Latitude latitude;
  for (const PointwiseOperands& y : flushings({real_part(x[0])}, freedoms)) {
    const double wide = to_double(convert(y[0], DType::f64));
    const Scalar result = convert(y[0], op.dtype);
    latitude.others.push_back(result);
    if (y[0].is(kFloat) && result.is(kInteger) && !fits_integer(wide, op.dtype))
      return {Kind::any_value};
    if (!result.is(kFloat)) continue;
    // A double does not hold every 64-bit integer, but no float type overflows on one that large.
    if (y[0].is(kInteger) && std::abs(wide) >= 0x1p53 && std::isfinite(to_double(result))) {
      latitude.rounds = true;
    } else {
      add_float_result(wide, op.dtype, freedoms, latitude);
    }
  }
  return latitude;
}

}  // namespace

bool same_value(const Scalar& a, const Scalar& b, bool any_nan) {
  if (a == b || !any_nan) return a == b;
  if (!a.is(kComplex)) return is_nan(a) && is_nan(b);
  return same_value(real_part(a), real_part(b), true) &&
         same_value(imag_part(a), imag_part(b), true);
}

bool may_flush(const Scalar& x, const Freedoms& freedoms) {
  if (!x.is(kFloat | kComplex) || !declares(freedoms.flushes_subnormals, x.dtype)) return false;
  const auto is_subnormal = [](const Scalar& part) {
    return !is_zero(part) && std::abs(to_double(part)) < smallest_normal(part.dtype);
  };
  return is_subnormal(real_part(x)) || (x.is(kComplex) && is_subnormal(imag_part(x)));
}

bool acts_as_zero(const Scalar& x, const Freedoms& freedoms) {
  return is_zero(x) || may_flush(x, freedoms);
}

void append_roundings(double value, DType dtype, const Freedoms& freedoms,
                      std::vector<Scalar>& out) {
  const Scalar rounded = out.emplace_back(from_double(dtype, value));
  if (is_nan(rounded) && !std::isnan(value) && info(dtype).specials != Specials::ieee) {
    out.push_back(from_double(dtype, std::copysign(largest_finite(dtype), value)));
  }
  if (std::abs(value) < smallest_normal(dtype) && declares(freedoms.flushes_subnormals, dtype)) {
    out.push_back(from_double(dtype, std::copysign(0.0, value)));
  }
}

Kind kind_of_rounding(double value, DType dtype) {
  const ElementType& type = info(dtype);
  if (!std::isfinite(value))
    return type.specials == Specials::none ? Kind::any_value : Kind::listed;
  if (type.has_sign()) return Kind::listed;
  if (value < smallest_normal(dtype)) return Kind::any_value;
  return to_double(from_double(dtype, value)) == value ? Kind::listed : Kind::unknown;
}

Latitude latitude_of(const Op& op, const PointwiseOperands& x, const Freedoms& freedoms) {
  return std::visit(
      [&](const auto& typed) -> Latitude {
        if constexpr (requires { open_results(typed, x, freedoms); }) {
          Latitude latitude = open_results(typed, x, freedoms);
          const Scalar canonical = element(typed, x);
          std::erase_if(latitude.others,
                        [&](const Scalar& y) { return same_value(y, canonical, true); });
          return latitude;
        }
        return {};
      },
      op);
}

bool reads_nan_bits(const Op& op) {
  const auto* compare = std::get_if<Compare>(&op);
  return compare != nullptr ? compare->compare_type == CompareType::total_order
                            : std::holds_alternative<BitcastConvert>(op);
}

}  // namespace optruth::legal
