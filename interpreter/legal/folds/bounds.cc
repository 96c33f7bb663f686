// Why the bounds hold. Let u be half the type's epsilon, and n the number of terms. Whatever their
// order and grouping, the terms take fewer than n roundings, and wider precision only rounds less.
//
// While a partial result is normal, a rounding multiplies it by a factor within [1 - u, 1 + u]. The
// logarithm of such a factor is at most -log(1 - u) in size. We call n times that the drift.
//
// A product is the exact one times all of those factors, so their logarithms differ by at most the
// drift.
//
// In a sum, each term is multiplied by the factors of the roundings that it goes through. Let M be
// the larger of the total of the positive terms and that of the negative ones. Any of the terms add
// up to at most M in size, so after k roundings a partial sum is at most M (1 + u)^k, and the next
// rounding errs by at most u times that. These errors add up to M ((1 + u)^n - 1), which is no more
// than M (e^drift - 1). A sum of subnormals is exact, so underflow adds nothing unless it flushes.
#include "interpreter/legal/folds/bounds.h"

#include <bit>

#include <climits>
#include <cmath>

#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/ratio.h"

namespace optruth::legal {
namespace {

constexpr Ruling kOutside{Legality::wrong, "it is outside the rounding bound of the exact result"};
constexpr Ruling kLeavesRange{Legality::undecided, "a partial result could overflow or underflow"};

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
  // Only f64 needs that error: for a narrower type, the search tries f64 accumulators.
  bool is_wide_result(const Exact& result, double extended_error, double actual) const {
    const double error = dtype == DType::f64 ? extended_error : 0;
    return rounded(result + exact(-error), dtype) <= actual &&
           actual <= rounded(result + exact(error), dtype);
  }

  DType dtype;
  int precision;
  double count;
  double drift;  // The logarithm of the factor by which all roundings can move a value.
  bool flushes;
};

class Sum {
 public:
  explicit Sum(const Chain& chain) : format_(chain), chain_(chain) {
    for (std::int64_t k = 0; k < chain.terms.size(); ++k) {
      const double value = addend(k);
      all_negative_ &= std::signbit(value);
      least_ = std::min(least_, value);
      greatest_ = std::max(greatest_, value);

      if (!std::isfinite(value)) {
        special_ += value;
      } else if (value != 0) {
        (value > 0 ? positive_ : negative_) += std::abs(value);
        const Dyadic parts = unpack(chain.terms[k]);
        last_place_ = std::min(last_place_, parts.exponent + std::countr_zero(parts.significand));
      }
    }
    // The regrouped x - (u + v) keeps the sign of x = -0 where the updates cancel.
    may_keep_negative_zero_ = chain.combiner == Combiner::subtract && chain.terms.size() > 2 &&
                              addend(0) == 0 && std::signbit(addend(0));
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
      return {Legality::wrong, "its zero has the wrong sign"};
    Exact total;
    for (std::int64_t k = 0; k < chain_.terms.size(); ++k) total = total + exact(addend(k));
    // Each of its roundings errs by at most 2^-64 of a partial sum.
    const double extended_error =
        fits(kExtendedBits)
            ? 0
            : std::ldexp(std::min(most(), 0x1p1023), -kExtendedBits) * format_.count;
    if (format_.is_wide_result(total, extended_error, actual)) return kLegal;
    if (could_overflow()) return kLeavesRange;
    return rule_error(rounded(total + exact(-actual)), actual);
  }

 private:
  double addend(std::int64_t k) const {
    return to_double(chain_.terms[k]) * (chain_.combiner == Combiner::subtract && k > 0 ? -1 : 1);
  }

  // M above.
  double most() const { return std::max(positive_, negative_); }
  // Whether every partial sum fits so many bits: each is a multiple of the last place, up to M.
  bool fits(int bits) const {
    return most() == 0 || std::ldexp(most(), -last_place_) < std::ldexp(1.0, bits);
  }
  // Only where the last place is subnormal can a term or a partial sum be.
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

  // A partial sum is at most M times this. The drift is one bound. The other is for many terms:
  // each addend is a candidate for the rounded sum, so a rounding errs by at most the smaller one.
  double growth() const { return std::min(std::exp(format_.drift), 2 * format_.count); }
  bool could_overflow() const {
    return most() * growth() * kMargin > largest_finite(format_.dtype);
  }

  // Rounding to nearest gives -0 only for -0 + -0. A flush keeps a sign too.
  bool allows_zero(bool negative) const {
    const bool all_negative_zeros = most() == 0 && all_negative_;
    if (info(format_.dtype).specials == Specials::nan_negative_zero) return true;
    return negative ? all_negative_zeros || may_keep_negative_zero_ || could_flush()
                    : !all_negative_zeros;
  }

  Ruling rule_error(double error, double actual) const {
    // A flush loses less than the smallest normal, and there are n terms and fewer partial sums.
    const double flushed = could_flush() ? 2 * format_.count * smallest_normal(format_.dtype) : 0;
    // The computed sum is at most M times the growth, and the exact one at most M, which caps the
    // error.
    const double bound =
        is_exact()
            ? 0
            : (most() * std::min(std::expm1(format_.drift), growth() + 1) + flushed) * kMargin;
    if (std::abs(error) > bound) return kOutside;
    // Rounding is monotonic, so terms of one sign add up to no less than any one of them.
    if (negative_ == 0 ? greatest_ > actual + flushed : positive_ == 0 && least_ < actual - flushed)
      return kOutside;
    return {Legality::bounded};
  }

  Format format_;
  const Chain& chain_;
  double least_ = INFINITY;
  double greatest_ = -INFINITY;

  bool all_negative_ = true;
  double positive_ = 0;
  double negative_ = 0;
  double special_ = 0;  // The sum of the terms that are not finite.
  int last_place_ = INT_MAX;
  bool may_keep_negative_zero_ = false;
};

class Product {
 public:
  explicit Product(const Chain& chain) : format_(chain), chain_(chain) {
    for (std::int64_t i = 0; i < chain.terms.size(); ++i) {
      const double value = to_double(chain.terms[i]);
      negative_ ^= std::signbit(value);
      if (!std::isfinite(value) || value == 0) {
        special_ *= std::abs(divides(i) ? 1 / value : value);
        continue;
      }
      const double scale = scale_of(i);
      (scale > 0 ? up_ : down_) += scale;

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
    return {Legality::bounded};
  }

 private:
  bool divides(std::int64_t i) const { return i > 0 && chain_.combiner == Combiner::divide; }
  // The logarithm of a term's factor.
  double scale_of(std::int64_t i) const {
    return std::log(std::abs(to_double(chain_.terms[i]))) * (divides(i) ? -1 : 1);
  }
  // A partial product's significand divides that of the whole, so all fit if that does.
  bool is_exact() const { return odd_part_ < std::ldexp(1.0, format_.precision); }

  // The largest partial product has all the factors above 1, and the smallest all those below.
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
    for (std::int64_t i = 0; i < chain_.terms.size(); ++i) {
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

  double odd_part_ = 1;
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
