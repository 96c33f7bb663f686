// Each of n roundings moves a partial result by at most u times itself, where u is half the type's
// epsilon. So a product is within a factor of (1 - u)^n of the exact one. No partial sum exceeds
// M (1 + u)^n, where M is the larger of the sums of the positive and of the negative terms, so a
// sum is within M ((1 + u)^n - 1). Wider precision only rounds less.
#include "interpreter/legal/folds/bounds.h"

#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <climits>
#include <cmath>

#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

constexpr Ruling kOutside{Standing::wrong, "it is outside the rounding bound of the exact result"};
constexpr Ruling kLeavesRange{Standing::undecided, "a partial result could overflow or underflow"};
constexpr Ruling kTooWide{Standing::undecided,
                          "the rounding bound could hide the loss of an update"};
// The bounds are worked out in doubles, and this covers their own rounding.
constexpr double kMargin = 1 + 0x1p-20;
// Of x87's long double, the narrowest type in use that is wider than f64.
constexpr int kExtendedBits = 64;

// The number mantissa × 2^exponent.
struct Exact {
  Integer mantissa = 0;
  int exponent = 0;
};

Exact exact(double value) {
  int exponent = 0;
  const auto mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &exponent), 53));
  if (mantissa == 0) return {};
  const int zeros = std::countr_zero(static_cast<std::uint64_t>(mantissa));
  return {mantissa >> zeros, exponent - 53 + zeros};
}

Exact operator+(const Exact& a, const Exact& b) {
  const int exponent = std::min(a.exponent, b.exponent);
  return {(a.mantissa << (a.exponent - exponent)) + (b.mantissa << (b.exponent - exponent)),
          exponent};
}

// Of a positive number. The last bit stands for all that are dropped, so rounding is unchanged.
Exact shortened(Exact x, int bits) {
  const int excess = static_cast<int>(msb(x.mantissa)) + 1 - bits;
  if (excess <= 0) return x;
  const bool drops = static_cast<int>(lsb(x.mantissa)) < excess;
  return {x.mantissa >> excess | (drops ? 1 : 0), x.exponent + excess};
}

double rounded(const Exact& x, DType dtype = DType::f64) {
  if (x.mantissa == 0) return 0;
  const Exact top = shortened({abs(x.mantissa), x.exponent}, 62);
  return to_double(
      round_to(dtype, {x.mantissa < 0, top.mantissa.convert_to<std::uint64_t>(), top.exponent}));
}

struct Format {
  explicit Format(const Chain& chain)
      : dtype(chain.terms[0].dtype),
        precision(info(dtype).mantissa_bits + 1),
        count(static_cast<double>(chain.terms.size())),
        drift(-count * std::log1p(-std::ldexp(kMargin, -precision))),
        flushes(declares(chain.freedoms.flushes_subnormals, dtype)) {}

  // Whether an accumulator that is exact, or off by `extended_error` at most, rounds to `actual`.
  bool is_wide_result(const Exact& result, double extended_error, double actual) const {
    const double error = dtype == DType::f64 ? extended_error : 0;
    return rounded(result + exact(-error), dtype) <= actual &&
           actual <= rounded(result + exact(error), dtype);
  }

  // Roundings mostly cancel, so an error far past their usual sum needs another explanation.
  Ruling rule_within(double error, double bound, std::span<const double> updates) const {
    const double usual = 2 * bound / std::sqrt(count);
    const auto explains = [&](double update) {
      return std::abs(std::abs(error) - std::abs(update)) < usual / 2;
    };
    return std::abs(error) > usual && std::ranges::any_of(updates, explains)
               ? kLooksLost
               : Ruling{Standing::bounded};
  }

  DType dtype;
  int precision;
  double count;
  double drift;  // The logarithm of the factor by which all roundings can move a value.
  bool flushes;
};

class Sum {
 public:
  explicit Sum(const Chain& chain) : format_(chain) {
    for (const Scalar& term : chain.terms) {
      const bool negates = chain.combiner == Combiner::subtract && !terms_.empty();
      const double value = terms_.emplace_back(negates ? -to_double(term) : to_double(term));
      if (!std::isfinite(value)) {
        special_ += value;
      } else if (value != 0) {
        (value > 0 ? positive_ : negative_) += std::abs(value);
        const Dyadic parts = unpack(term);
        last_place_ = std::min(last_place_, parts.exponent + std::countr_zero(parts.significand));
      }
    }
    // The regrouped x - (u + v) keeps the sign of x = -0 where the updates cancel.
    may_keep_negative_zero_ = chain.combiner == Combiner::subtract && terms_.size() > 2 &&
                              terms_[0] == 0 && std::signbit(terms_[0]);
  }

  bool is_order_free() const {
    if (special_ != 0) return std::isnan(special_) || !could_overflow();
    return is_exact() && (!may_keep_negative_zero_ || positive_ != negative_);
  }

  Ruling rule(double actual) const {
    if (!std::isfinite(actual) || special_ != 0) {
      const bool may_be_nan = std::isnan(actual) || special_ == 0;
      if (std::isnan(special_) ? std::isnan(actual) : special_ != 0 && actual == special_)
        return kLegal;
      return !std::isnan(special_) && may_be_nan && could_overflow() ? kLeavesRange : kOutside;
    }
    if (actual == 0 && !allows_zero(std::signbit(actual)))
      return {Standing::wrong, "its zero has the wrong sign"};
    Exact total;
    for (const double term : terms_) total = total + exact(term);
    const double extended_error =
        fits(kExtendedBits)
            ? 0
            : std::ldexp(std::min(most(), 0x1p1023), -kExtendedBits) * format_.count;
    if (format_.is_wide_result(total, extended_error, actual)) return kLegal;
    if (could_overflow()) return kLeavesRange;
    return rule_error(rounded(total + exact(-actual)), actual);
  }

 private:
  double most() const { return std::max(positive_, negative_); }
  bool fits(int bits) const {
    return most() == 0 || std::ldexp(most(), -last_place_) < std::ldexp(1.0, bits);
  }
  bool could_flush() const {
    return format_.flushes && most() != 0 &&
           std::ldexp(1.0, last_place_) < smallest_normal(format_.dtype);
  }

  bool is_exact() const {
    // Every partial sum is a multiple of the last place, and these many of them all have encodings.
    const bool fills_type = format_.precision < 53 && most() != 0 &&
                            std::ldexp(most(), -last_place_) == std::ldexp(1.0, format_.precision);
    return (fits(format_.precision) || fills_type) && most() <= largest_finite(format_.dtype) &&
           !could_flush();
  }

  // A rounded sum is within its smaller term of the exact one, which bounds growth by the count.
  double growth() const { return std::min(std::exp(format_.drift), 2 * format_.count); }
  bool could_overflow() const {
    return most() * growth() * kMargin > largest_finite(format_.dtype);
  }

  bool allows_zero(bool negative) const {
    const bool all_negative_zeros =
        most() == 0 && std::ranges::all_of(terms_, [](double x) { return std::signbit(x); });
    if (info(format_.dtype).specials == Specials::nan_negative_zero) return true;
    return negative ? all_negative_zeros || may_keep_negative_zero_ || could_flush()
                    : !all_negative_zeros;
  }

  Ruling rule_error(double error, double actual) const {
    const double flushed = could_flush() ? 2 * format_.count * smallest_normal(format_.dtype) : 0;
    const double bound =
        is_exact()
            ? 0
            : (most() * std::min(std::expm1(format_.drift), growth() + 1) + flushed) * kMargin;
    if (std::abs(error) > bound) return kOutside;
    // Rounding is monotonic, so terms of one sign add up to no less than any one of them.
    const auto exceeds = [&](double term) {
      return negative_ == 0 ? term > actual + flushed : positive_ == 0 && term < actual - flushed;
    };
    if (std::ranges::any_of(terms_, exceeds)) return kOutside;

    const std::span updates = std::span(terms_).subspan(1);
    double magnitudes = 0;
    for (const double update : updates) magnitudes += std::abs(update);
    const auto nonzero =
        static_cast<double>(std::ssize(updates) - std::ranges::count(updates, 0.0));
    if (bound * nonzero >= magnitudes) return kTooWide;
    return format_.rule_within(error, bound, updates);
  }

  Format format_;
  std::vector<double> terms_;
  double positive_ = 0;
  double negative_ = 0;
  double special_ = 0;  // The sum of the terms that are not finite.
  int last_place_ = INT_MAX;
  bool may_keep_negative_zero_ = false;
};

class Product {
 public:
  explicit Product(const Chain& chain) : format_(chain), chain_(chain) {
    for (std::size_t i = 0; i < chain.terms.size(); ++i) {
      const double value = to_double(chain.terms[i]);
      negative_ ^= std::signbit(value);
      if (!std::isfinite(value) || value == 0) {
        special_ *= std::abs(divides(i) ? 1 / value : value);
        continue;
      }
      const double scale = std::log(std::abs(value)) * (divides(i) ? -1 : 1);
      (scale > 0 ? up_ : down_) += scale;
      if (i > 0) scales_.push_back(scale);
      if (i > 0) effects_ += value < 0 ? 1 : std::min(std::abs(scale), 1.0);
      const std::uint64_t significand = unpack(chain.terms[i]).significand;
      const auto odd = static_cast<double>(significand >> std::countr_zero(significand));
      odd_part_ *= divides(i) && odd > 1 ? INFINITY : odd;
      has_subnormal_ |= std::abs(value) < smallest_normal(format_.dtype);
    }
  }

  bool is_order_free() const {
    if (std::isnan(special_)) return info(format_.dtype).specials != Specials::none;
    return !could_leave_range() && (special_ != 1 || is_exact());
  }

  Ruling rule(double actual) const {
    if (std::isnan(special_) && std::isnan(actual)) return kLegal;
    if (std::isnan(special_) && is_order_free()) return kOutside;
    if (std::isnan(special_) || could_leave_range()) return kLeavesRange;
    const bool has_one_zero = info(format_.dtype).specials == Specials::nan_negative_zero;
    if (std::signbit(actual) != negative_ && (actual != 0 || !has_one_zero)) return kOutside;
    const double magnitude = std::abs(actual);
    if (special_ != 1) return magnitude == special_ ? kLegal : kOutside;
    if (!std::isfinite(actual) || actual == 0) return kOutside;

    const Exact total = exact_magnitude();
    const double near = rounded(total);
    const double extended_error = is_exact() ? 0 : std::ldexp(near, -kExtendedBits) * format_.count;
    if (format_.is_wide_result(total, extended_error, magnitude)) return kLegal;
    const double error = std::log1p(-rounded(total + exact(-magnitude)) / near);
    if (is_exact() || std::abs(error) > format_.drift * kMargin) return kOutside;
    return format_.drift * (format_.count - 1) >= effects_
               ? kTooWide
               : format_.rule_within(error, format_.drift, scales_);
  }

 private:
  bool divides(std::size_t i) const { return i > 0 && chain_.combiner == Combiner::divide; }
  bool is_exact() const { return odd_part_ < std::ldexp(1.0, format_.precision); }

  bool could_leave_range() const {
    const double slack = (is_exact() ? 0 : format_.drift) + 0x1p-20;
    const bool lacks_infinity =
        std::isinf(special_) && info(format_.dtype).specials != Specials::ieee;
    return up_ + slack > std::log(largest_finite(format_.dtype)) ||
           down_ - slack < std::log(smallest_normal(format_.dtype)) || has_subnormal_ ||
           lacks_infinity;
  }

  // To far more bits than any rounding needs, so that each term takes the same time.
  Exact exact_magnitude() const {
    constexpr int kBits = 256;
    static const Integer kGuard = pow(Integer(2), 2 * kBits);
    Exact total{1};
    for (std::size_t i = 0; i < chain_.terms.size(); ++i) {
      const Exact term = exact(std::abs(to_double(chain_.terms[i])));
      total = shortened(divides(i)
                            ? Exact{total.mantissa * kGuard / term.mantissa,
                                    total.exponent - 2 * kBits - term.exponent}
                            : Exact{total.mantissa * term.mantissa, total.exponent + term.exponent},
                        kBits);
    }
    return total;
  }

  Format format_;
  const Chain& chain_;
  bool negative_ = false;
  bool has_subnormal_ = false;
  double special_ = 1;  // The product of the zeros, infinities and NaNs, without its sign.
  double up_ = 0;       // The logarithms of the largest and the smallest partial product.
  double down_ = 0;
  double effects_ = 0;  // How much the updates change the product, relatively, added up.
  double odd_part_ = 1;
  std::vector<double> scales_;  // The logarithms of the updates.
};

}  // namespace

bool is_order_free(const Chain& chain) {
  return is_sum(chain.combiner) ? Sum(chain).is_order_free() : Product(chain).is_order_free();
}

Ruling rule_by_bound(const Chain& chain, const Scalar& actual) {
  return is_sum(chain.combiner) ? Sum(chain).rule(to_double(actual))
                                : Product(chain).rule(to_double(actual));
}

}  // namespace optruth::legal
