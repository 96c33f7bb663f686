#include "interpreter/legal/transfer/ordinary_arithmetic.h"

#include "interpreter/legal/transfer/arithmetic.h"

namespace optruth::legal {
namespace {

// More than a double's own roundings come to.
constexpr double kOwnError = 0x1p-50;

void widen(Ordinary& x, double absolute, double relative) {
  x.low -= absolute + std::abs(x.low) * (relative + kOwnError);
  x.high += absolute + std::abs(x.high) * (relative + kOwnError);
}

template <class Combine>
Ordinary corners_of(const Ordinary& a, const Ordinary& b, const Combine& combine) {
  const auto [low, high] = std::minmax({combine(a.low, b.low), combine(a.low, b.high),
                                        combine(a.high, b.low), combine(a.high, b.high)});
  return {low, high};
}

Run product_run_of(const Ordinary& x) {
  if (x.run.kind == Run::Kind::product) return x.run;
  const int bits = x.low == x.high ? bits_of(x.low) : kManyBits;
  return {Run::Kind::product, true, static_cast<std::int16_t>(bits == 1 ? 0 : bits), 1,
          std::abs(exponent_of(x.magnitude()) + 0.5) + 0.5};
}

}  // namespace

std::optional<OrdinaryArithmetic> OrdinaryArithmetic::of(Function function, DType dtype,
                                                         const Rounding& rounding) {
  constexpr std::array kAlways = {Function::add,     Function::subtract, Function::multiply,
                                  Function::maximum, Function::minimum,  Function::abs,
                                  Function::negate};
  const bool is_covered =
      std::ranges::count(kAlways, function) > 0 ||
      (function == Function::divide && !rounding.freedoms().division_ulps.contains(dtype));
  const Freedoms& freedoms = rounding.freedoms();
  if (!is_covered || !has_ordinary_form(dtype) || rounding.is_exact() ||
      !freedoms.excess_precision || !freedoms.regroups_instructions)
    return std::nullopt;
  return OrdinaryArithmetic(function, dtype, rounding);
}

OrdinaryArithmetic::OrdinaryArithmetic(Function function, DType dtype, const Rounding& rounding)
    : function_(function),
      dtype_(dtype),
      rounding_(&rounding),
      limits_(&limits_of(dtype)),
      unit_(static_cast<double>(limits_->unit)),
      least_(static_cast<double>(2 * limits_->least_normal)),
      most_(static_cast<double>(limits_->largest / 2)),
      flushes_(rounding.flushes(dtype)),
      approximates_(function == Function::divide && rounding.freedoms().divides_by_reciprocal) {}

bool OrdinaryArithmetic::apply(const Ordinary& a, Ordinary b, Ordinary& result) const {
  const auto is_zero = [](const Ordinary& x) {
    return x.low == 0 &&
           std::bit_cast<std::uint64_t>(x.low) == std::bit_cast<std::uint64_t>(x.high);
  };
  const bool has_zero = is_zero(a) || is_zero(b);
  if (has_zero ? !is_moderate(is_zero(a) ? b : a) : !is_moderate(a) || !is_moderate(b))
    return false;
  bool is_done = true;
  switch (function_) {
    case Function::subtract:
      negate_ends(b);
      [[fallthrough]];
    case Function::add:
      is_done = add(a, b, result) && is_moderate(result);
      break;
    case Function::multiply:
      is_done = !has_zero && multiply(a, b, result);
      break;
    case Function::divide:
      is_done = !has_zero && divide(a, b, result);
      break;
    default:
      result = choose(a, b);
  }
  if (!is_done) return false;
  result.low = stored(result.low, -1);
  result.high = stored(result.high, 1);
  result.is_searchable = result.is_searchable && a.is_canonical && b.is_canonical;
  return true;
}

Ordinary OrdinaryArithmetic::choose(const Ordinary& a, const Ordinary& b) const {
  Ordinary result;
  if (function_ == Function::maximum) {
    result = {std::max(a.low, b.low), std::max(a.high, b.high)};
  } else if (function_ == Function::minimum) {
    result = {std::min(a.low, b.low), std::min(a.high, b.high)};
  } else {
    result = function_ == Function::abs && a.low > 0 ? Ordinary{a.low, a.high}
                                                     : Ordinary{-a.high, -a.low};
    if (function_ == Function::negate) result.run = a.run;
  }
  result.is_canonical = a.is_canonical && b.is_canonical;
  result.is_searchable = true;
  return result;
}

bool OrdinaryArithmetic::add(const Ordinary& a, const Ordinary& b, Ordinary& sum) const {
  const Run left = sum_run_of(a);
  const Run right = sum_run_of(b);
  if (left.has_fold || right.has_fold || std::max(left.count, right.count) > kFewInRun)
    return false;
  sum = {a.low + b.low,
         a.high + b.high,
         {Run::Kind::sum, true, std::min(left.fineness, right.fineness), left.count + right.count,
          left.size + right.size}};
  if (sum.run.size > most_) return false;
  sum.is_searchable = sum.run.count == 2;
  if (sum.low != sum.high || sum.low - a.low != b.low || sum.low - b.low != a.low) widen(sum, 0, 0);
  if (sum.run.count == 2 || is_exact_sum(sum.run, dtype_, *rounding_)) return true;
  const double reach = left.count * right.size + right.count * left.size + left.owed() * left.size +
                       right.owed() * right.size;
  const bool may_flush = flushes_ && sum.run.fineness < limits_->least_exponent;
  widen(sum, reach * unit_ * kAllowanceMargin + (may_flush ? sum.run.count * least_ / 2 : 0), 0);
  sum.run.is_tight = false;
  return true;
}

bool OrdinaryArithmetic::multiply(const Ordinary& a, const Ordinary& b, Ordinary& product) const {
  const Run left = product_run_of(a);
  const Run right = product_run_of(b);
  product = corners_of(a, b, std::multiplies());
  if (product.low != product.high || bits_of(a.low) + bits_of(b.low) > 53) widen(product, 0, 0);
  return join_factors(left, right, left.fineness + right.fineness, product);
}

bool OrdinaryArithmetic::divide(const Ordinary& a, const Ordinary& b, Ordinary& quotient) const {
  quotient = corners_of(a, b, std::divides());
  Ordinary reciprocal{1 / b.high, 1 / b.low};
  const bool may_be_exact =
      quotient.low == quotient.high && bits_of(quotient.low) <= limits_->precision;
  if (may_be_exact || !is_moderate(reciprocal)) return false;
  if (b.low != b.high || bits_of(b.low) > 1) widen(reciprocal, 0, 0);
  reciprocal = {stored(reciprocal.low, -1), stored(reciprocal.high, 1)};
  const Ordinary other = corners_of(a, reciprocal, std::multiplies());
  quotient = {std::min(quotient.low, other.low), std::max(quotient.high, other.high)};
  widen(quotient, 0, 0);
  const Run left = product_run_of(a);
  const Run right = product_run_of(b);
  return join_factors(left, right, right.fineness > 0 ? kManyBits : left.fineness, quotient);
}

bool OrdinaryArithmetic::join_factors(const Run& left, const Run& right, int bits,
                                      Ordinary& product) const {
  if (std::max(left.count, right.count) > kFewInRun) return false;
  Run& run = product.run = {Run::Kind::product, true,
                            static_cast<std::int16_t>(std::min<int>(bits, kManyBits)),
                            left.count + right.count, left.size + right.size};
  product.is_searchable = run.count == 2 && !approximates_;
  if (run.count > 2) {
    if (run.size >= -limits_->least_exponent) return false;
    run.is_tight = bits <= limits_->precision;
    if (!run.is_tight)
      widen(product, 0, (1.0 + left.owed() + right.owed()) * unit_ * kAllowanceMargin);
  }
  return is_moderate(product);
}

bool OrdinaryArithmetic::is_moderate(const Ordinary& x) const {
  return (x.low > least_ || x.high < -least_) && x.magnitude() < most_;
}

double OrdinaryArithmetic::stored(double end, double outwards) const {
  const auto nearest = [&](double x) {
    return dtype_ == DType::f32 ? static_cast<float>(x)
                                : static_cast<double>(nearest_in(dtype_, x));
  };
  if (nearest(end) == end) return end;
  const auto detour = static_cast<double>(limits_->detour);
  const double rounded = nearest(end + outwards * std::abs(end) * detour);
  return outwards < 0 ? std::min(end, rounded) : std::max(end, rounded);
}

}  // namespace optruth::legal
