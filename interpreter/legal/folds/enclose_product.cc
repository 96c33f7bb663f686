// In any grouping, each rounding of a product is a factor within 1 +- u, as long as the partial
// products stay in range. The largest of those has all the factors above 1, and the smallest all
// those below. An underflow errs by at most the least number that is kept, which the later factors
// then multiply.
#include "interpreter/legal/folds/enclosed_terms.h"
#include "interpreter/legal/transfer/arithmetic.h"
#include "interpreter/legal/values/intervals.h"

namespace optruth::legal {
namespace {

constexpr std::int64_t kFewFactors = 64;

// The binary logarithms of the largest and of the smallest partial product.
struct Span {
  double up = 0;
  double down = 0;

  void add(const Enclosure& factor, const Run& run, bool divides) {
    const Enclosure size = magnitude_of(factor);
    if (!size.has_numbers() || size.high == 0 || size.low == kInfinity) return;
    double top = std::log2(static_cast<double>(size.high));
    double bottom = std::log2(static_cast<double>(size.low));
    if (run.count > 1) {
      top = std::max(top, run.size);
      bottom = std::min(bottom, -run.size);
    }
    up += std::max(divides ? -bottom : top, 0.0);
    down += std::min(divides ? -top : bottom, 0.0);
  }
};

// A power of two is the one exact divisor.
int bits_taken(const Run& factor, bool divides, const FloatLimits& limits) {
  return divides && factor.fineness > 0 ? limits.precision + 1 : factor.fineness;
}

}  // namespace

Enclosure enclose_product(const EnclosedTerms& terms, bool inverts, const Rounding& rounding) {
  const Freedoms& freedoms = rounding.freedoms();
  const DType dtype = terms.at(0).dtype;
  const FloatLimits& limits = limits_of(dtype);
  Enclosure product = Enclosure::between(dtype, 1, 1);
  Span span;
  Real steps = -1;
  std::int64_t bits = 0;
  bool is_searchable = terms.size <= kFewFactors;
  for (std::int64_t k = 0; k < terms.size; ++k) {
    const bool divides = inverts && k > 0;
    Enclosure factor = rounding.flushed(terms.at(k));
    if (terms.is_optional(k)) factor.include(1.0L);
    const Run own = product_run_of(factor, freedoms);
    product = divides ? quotient_of(product, factor) : product_of(product, factor);
    span.add(factor, own, divides);
    steps += own.count;
    bits += bits_taken(own, divides, limits);
    is_searchable = is_searchable && own.count == 1;
    if (!divides || !freedoms.approximates_division(dtype)) continue;
    const double ulps = freedoms.ulps_of_division(dtype);
    steps += 1 + 2 * ulps;
    if (ulps > 0) bits += limits.precision + 1;
    is_searchable = false;
  }
  if (rounding.is_exact()) return product;

  const Real drift = bits <= limits.precision
                         ? 0
                         : std::expm1(kAllowanceMargin * steps * limits.unit / (1 - limits.unit));
  const Real growth = std::exp2(static_cast<Real>(span.up)) * (1 + drift);
  const bool may_underflow = span.down < limits.least_exponent + std::log2(1 + drift) + 1;
  // Divisors may be multiplied together first.
  const bool leaves_range =
      growth * 1.001L > limits.largest || (may_underflow && (inverts || !product.is_finite()));
  if (!info(dtype).has_sign() || drift >= 1 || (leaves_range && rounding.rigor() != Rigor::usual)) {
    product = Enclosure::anything(dtype, Doubt::range);
  } else {
    const Real kept = rounding.flushes(dtype) ? limits.least_normal : limits.least_positive;
    product = rounding.stored(
        widened(product, may_underflow && !leaves_range ? steps * kept * growth : 0, drift), dtype);
  }
  if (freedoms.regroups_instructions) {
    product.run = {Run::Kind::product, drift == 0,
                   static_cast<std::int16_t>(std::min<std::int64_t>(bits, limits.precision + 1)),
                   static_cast<std::uint32_t>(std::min<Real>(steps + 1, UINT32_MAX)),
                   std::min(std::max(span.up, -span.down), 1e9)};
  }
  product.is_searchable = is_searchable;
  return product;
}

}  // namespace optruth::legal
