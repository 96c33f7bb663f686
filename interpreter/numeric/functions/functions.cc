// A real function is first tried in a wider native type, with the C library. If all values within
// that library's error round alike, that is the result. MPFR settles the few others.
#include "interpreter/numeric/functions/functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/functions/special.h"
#include "interpreter/tensor/doubles.h"

namespace optruth {
namespace {

// The C library's documented errors are a few ULPs. This is over a hundred, as kEstimateError is
// over thirty of a long double.
constexpr double kDoubleError = 0x1p-45;

// Halley's method, from Winitzki's approximation. Near 1 it goes by erfc, which does not cancel.
template <class T>
T inverse_erf(T x) {
  const T size = std::abs(x);
  const T half_root_pi = 1 / (2 * std::numbers::inv_sqrtpi_v<T>);
  if (!(size < 1)) return size == 1 ? x * INFINITY : NAN;
  T y = size * half_root_pi;
  if (size > T{0.25}) {
    const T log = std::log((1 - size) * (1 + size));
    const T middle = T{4.33} + log / 2;
    y = std::sqrt(std::sqrt(middle * middle - log / T{0.147}) - middle);
  }
  for (int turn = 0; turn < 4; ++turn) {
    const T miss = size > T{0.5} ? 1 - size - std::erfc(y) : std::erf(y) - size;
    const T step = miss * half_root_pi * std::exp(y * y);
    y -= step / (1 + y * step);
  }
  return std::copysign(y, x);
}

// These leave the global `signgam` alone.
double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}
long double log_gamma(long double x) {
  int sign = 0;
  return lgammal_r(x, &sign);
}
int big_log_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

// MPFR gives +inf for -0, where IEEE 754 gives -inf.
int big_rsqrt(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  return mpfr_zero_p(x) != 0 ? mpfr_ui_div(result, 1, x, rounding)
                             : mpfr_rec_sqrt(result, x, rounding);
}

// The ways to work one function out. Any may be missing.
struct Methods {
  double (*in_double)(double x, double y) = nullptr;
  long double (*in_long_double)(long double x, long double y) = nullptr;
  Big::Unary unary = nullptr;
  Big::Binary binary = nullptr;
  Approximation (*approximate)(long double x, long double y, mpfr_prec_t bits) = nullptr;
};

template <class Native>
Methods unary(Native /*native*/, Big::Unary big = nullptr) {
  return {[](double x, double) { return Native()(x); },
          [](long double x, long double) { return Native()(x); }, big};
}

Methods with_approximation(Methods methods, decltype(Methods::approximate) approximate) {
  methods.approximate = approximate;
  return methods;
}

Methods methods_of(Math function) {
  using Wide = long double;
  switch (function) {
    case Math::sqrt:
      return unary([](auto x) { return std::sqrt(x); }, mpfr_sqrt);
    case Math::rsqrt:
      return unary([](auto x) { return 1 / std::sqrt(x); }, big_rsqrt);
    case Math::cbrt:
      return unary([](auto x) { return std::cbrt(x); }, mpfr_cbrt);
    case Math::exponential:
      return unary([](auto x) { return std::exp(x); }, mpfr_exp);
    case Math::exponential_minus_one:
      return unary([](auto x) { return std::expm1(x); }, mpfr_expm1);
    case Math::log:
      return unary([](auto x) { return std::log(x); }, mpfr_log);
    case Math::log_plus_one:
      return unary([](auto x) { return std::log1p(x); }, mpfr_log1p);
    case Math::tanh:
      return unary([](auto x) { return std::tanh(x); }, mpfr_tanh);
    case Math::sine:
      return unary([](auto x) { return std::sin(x); }, mpfr_sin);
    case Math::cosine:
      return unary([](auto x) { return std::cos(x); }, mpfr_cos);
    case Math::tan:
      return unary([](auto x) { return std::tan(x); }, mpfr_tan);
    case Math::acos:
      return unary([](auto x) { return std::acos(x); }, mpfr_acos);
    case Math::acosh:
      return unary([](auto x) { return std::acosh(x); }, mpfr_acosh);
    case Math::asin:
      return unary([](auto x) { return std::asin(x); }, mpfr_asin);
    case Math::asinh:
      return unary([](auto x) { return std::asinh(x); }, mpfr_asinh);
    case Math::atan:
      return unary([](auto x) { return std::atan(x); }, mpfr_atan);
    case Math::atanh:
      return unary([](auto x) { return std::atanh(x); }, mpfr_atanh);
    case Math::cosh:
      return unary([](auto x) { return std::cosh(x); }, mpfr_cosh);
    case Math::sinh:
      return unary([](auto x) { return std::sinh(x); }, mpfr_sinh);
    case Math::erf:
      return unary([](auto x) { return std::erf(x); }, mpfr_erf);
    case Math::erfc:
      return unary([](auto x) { return std::erfc(x); }, mpfr_erfc);
    case Math::lgamma:
      return unary([](auto x) { return log_gamma(x); }, big_log_gamma);
    case Math::square:
      return unary([](auto x) { return x * x; }, mpfr_sqr);
    case Math::atan2:
      return {std::atan2, std::atan2, nullptr, mpfr_atan2};
    case Math::power:
      return {std::pow, std::pow, nullptr, mpfr_pow};
    case Math::digamma:
      return {.unary = mpfr_digamma};
    case Math::polygamma:
      return {.approximate = approximate_polygamma};
    case Math::zeta:
      return {.approximate = approximate_zeta};
    case Math::bessel_i1e:
      return {.approximate = [](Wide x, Wide, mpfr_prec_t bits) {
        return approximate_bessel_i1e(x, bits);
      }};
    case Math::logistic:
      return with_approximation(
          unary([](auto x) { return 1 / (1 + std::exp(-x)); }),
          [](Wide x, Wide, mpfr_prec_t bits) { return approximate_logistic(x, bits); });
    case Math::erf_inv:
      return with_approximation(unary([](auto x) { return inverse_erf(x); }),
                                [](Wide x, Wide, mpfr_prec_t bits) {
                                  return approximate_erf_inv(x, inverse_erf(x), bits);
                                });
    case Math::next_after:
    case Math::mulhi:
      break;
  }
  return {};
}

// Returns whether the result was cut short.
bool by_mpfr(const Methods& methods, const Big& x, const Big& y, Big& result) {
  return (methods.unary != nullptr
              ? methods.unary(result.get(), x.get(), MPFR_RNDZ)
              : methods.binary(result.get(), x.get(), y.get(), MPFR_RNDZ)) != 0;
}

// A native result that underflows is a zero, which f8e8m0fnu would take for the exact value.
bool tries_natively(const Methods& methods, DType dtype) {
  return methods.in_double != nullptr && info(dtype).has_sign();
}

template <class T>
bool is_certain_in(DType dtype, T value, T error) {
  const auto low = static_cast<double>(value * (1 - error));
  const auto high = static_cast<double>(value * (1 + error));
  if (dtype == DType::f32)
    return static_cast<float>(low) == static_cast<float>(high) || std::isnan(low);
  return from_double(dtype, low) == from_double(dtype, high);
}

Scalar integer_power(const Scalar& base, const Scalar& exponent) {
  if (exponent.is(kSigned) && signed_value(exponent) < 0) {
    if (base.bits != 1 && signed_value(base) != -1) return {base.dtype};
    return exponent.bits % 2 == 0 ? from_bits(base.dtype, 1) : base;
  }
  std::uint64_t result = 1;
  for (std::uint64_t square = base.bits, rest = exponent.bits; rest != 0;
       square *= square, rest /= 2) {
    if (rest % 2 == 1) result *= square;
  }
  return from_bits(base.dtype, result);
}

Scalar high_half_of_product(const Scalar& x, const Scalar& y) {
  __extension__ using Wide = unsigned __int128;
  const auto extended = [](const Scalar& v) {
    return v.is(kSigned) ? static_cast<Wide>(signed_value(v)) : Wide{v.bits};
  };
  return from_bits(x.dtype,
                   static_cast<std::uint64_t>(extended(x) * extended(y) >> info(x.dtype).bits));
}

Scalar next_after(const Scalar& x, const Scalar& y) {
  if (is_nan(x) || is_nan(y)) return quiet_nan(x.dtype);
  return to_double(x) == to_double(y) ? y : neighbour_of(x, to_double(x) < to_double(y));
}

}  // namespace

Scalar apply_slowly(Math function, const Scalar& x, const Scalar& y) {
  const Methods methods = methods_of(function);
  const double a = to_double(x);
  const double b = row_of(function).arity == 2 ? to_double(y) : 0;
  if (methods.approximate != nullptr)
    return round_when_certain(x.dtype,
                              [&](mpfr_prec_t bits) { return methods.approximate(a, b, bits); });
  Big result(0.0L, kDecidingBits);
  const bool was_cut = by_mpfr(methods, a, b, result);
  return round_big(x.dtype, result.get(), was_cut);
}

Scalar apply(Math function, const Scalar& x, const Scalar& y) {
  if (x.is(kInteger))
    return function == Math::power ? integer_power(x, y) : high_half_of_product(x, y);
  if (x.is(kComplex)) return apply_to_complex(function, x, y);
  if (function == Math::next_after) return next_after(x, y);
  if (const Methods methods = methods_of(function); tries_natively(methods, x.dtype)) {
    // Widening makes a signaling NaN quiet, which pow(NaN, 0) would tell apart.
    const double a = is_nan(x) ? NAN : to_double(x);
    const double b = row_of(function).arity == 1 || is_nan(y) ? NAN : to_double(y);
    const long double value =
        x.dtype == DType::f64 ? methods.in_long_double(a, b) : methods.in_double(a, b);
    if (is_certain_in<long double>(x.dtype, value,
                                   x.dtype == DType::f64 ? kEstimateError : kDoubleError))
      return from_double(x.dtype, static_cast<double>(value));
  }
  return apply_slowly(function, x, y);
}

std::optional<Tensor> apply_to_all(Math function, const Tensors& operands) {
  const Methods methods = methods_of(function);
  const DType dtype = operands[0].dtype();
  if (!info(dtype).is(kFloat) || dtype == DType::f64 || !tries_natively(methods, dtype))
    return std::nullopt;
  return map_doubles(operands, operands[0].shape(),
                     [&](std::span<double> x, std::span<const double> y) {
                       for (std::size_t k = 0; k < x.size(); ++k) {
                         const double value = methods.in_double(x[k], y[k]);
                         x[k] = is_certain_in(dtype, value, kDoubleError)
                                    ? value
                                    : to_double(apply_slowly(function, from_double(dtype, x[k]),
                                                             from_double(dtype, y[k])));
                       }
                     });
}

std::optional<Tensor> estimate_all(Math function, const Tensors& operands) {
  const auto in_double = methods_of(function).in_double;
  if (in_double == nullptr) return std::nullopt;
  return map_doubles(operands, operands[0].shape(),
                     [&](std::span<double> x, std::span<const double> y) {
                       std::ranges::transform(x, y, x.begin(), in_double);
                     });
}

long double estimate(Math function, long double x, long double y) {
  const Methods methods = methods_of(function);
  if (methods.in_long_double != nullptr) return methods.in_long_double(x, y);
  if (methods.approximate == nullptr) {
    Big result = 0.0L;
    by_mpfr(methods, x, y, result);
    return result.to_long_double();
  }
  for (mpfr_prec_t bits = 72;; bits *= 2) {
    const auto [value, error] = methods.approximate(x, y, bits);
    if (!error || *error < value.exponent() - 64 || bits > 4096) return value.to_long_double();
  }
}

}  // namespace optruth
