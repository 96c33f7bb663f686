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

Run product_run_of(const Ordinary& x) {
  if (x.run.kind == Run::Kind::product) return x.run;
  const int bits = x.low == x.high ? bits_of(x.low) : kManyBits;
  return {Run::Kind::product, true, static_cast<std::int16_t>(bits == 1 ? 0 : bits), 1,
          std::abs(exponent_of(x.magnitude()) + 0.5) + 0.5};
}

}  // namespace

std::optional<OrdinaryArithmetic> OrdinaryArithmetic::of(Function function, DType dtype,
                                                         const Rounding& rounding) {
  const bool is_covered =
      function == Function::add || function == Function::subtract || function == Function::multiply;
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
      flushes_(rounding.flushes(dtype)) {}

bool OrdinaryArithmetic::apply(const Ordinary& a, Ordinary b, Ordinary& result) const {
  if (!is_moderate(a) || !is_moderate(b)) return false;
  if (function_ == Function::subtract) b.low = -std::exchange(b.high, -b.low);
  const bool is_done = function_ == Function::multiply ? multiply(a, b, result) : add(a, b, result);
  if (!is_done || !is_moderate(result)) return false;
  result.low = stored(result.low, -1);
  result.high = stored(result.high, 1);
  result.is_searchable = result.run.count == 2 && a.is_canonical && b.is_canonical;
  return true;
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
  if (sum.low != sum.high || sum.low - a.low != b.low || sum.low - b.low != a.low) widen(sum, 0, 0);
  if (sum.run.count == 2 || is_exact_sum(sum.run, dtype_, *rounding_)) return true;
  const auto owed = [](const Run& own) { return own.is_tight ? (own.count - 1) * own.size : 0; };
  const double reach = left.count * right.size + right.count * left.size + owed(left) + owed(right);
  const bool may_flush = flushes_ && sum.run.fineness < limits_->least_exponent;
  widen(sum, reach * unit_ * kMargin + (may_flush ? sum.run.count * least_ / 2 : 0), 0);
  sum.run.is_tight = false;
  return true;
}

bool OrdinaryArithmetic::multiply(const Ordinary& a, const Ordinary& b, Ordinary& product) const {
  const Run left = product_run_of(a);
  const Run right = product_run_of(b);
  const int bits = std::min<int>(left.fineness + right.fineness, kManyBits);
  if (std::max(left.count, right.count) > kFewInRun) return false;
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  product = {low,
             high,
             {Run::Kind::product, true, static_cast<std::int16_t>(bits), left.count + right.count,
              left.size + right.size}};
  if (low != high || bits_of(a.low) + bits_of(b.low) > 53) widen(product, 0, 0);
  if (product.run.count == 2) return true;
  if (product.run.size >= -limits_->least_exponent) return false;
  const auto owed = [](const Run& own) { return own.is_tight ? own.count - 1 : 0; };
  product.run.is_tight = bits <= limits_->precision;
  if (!product.run.is_tight) widen(product, 0, (1.0 + owed(left) + owed(right)) * unit_ * kMargin);
  return true;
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
  const double detour = dtype_ == DType::f32 ? 0x1p-52 : 0x1p-23;
  const double rounded = nearest(end + outwards * std::abs(end) * detour);
  return outwards < 0 ? std::min(end, rounded) : std::max(end, rounded);
}

}  // namespace optruth::legal
