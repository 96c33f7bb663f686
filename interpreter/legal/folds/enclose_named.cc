#include "interpreter/legal/folds/enclose_named.h"

#include "interpreter/legal/folds/named_combiners.h"
#include "interpreter/legal/transfer/arithmetic.h"

namespace optruth::legal {
namespace {

Enclosure left_to_search(DType dtype) {
  Enclosure any = Enclosure::anything(dtype, Doubt::orders);
  any.is_searchable = true;
  return any;
}

Enclosure any_update(const NamedFold& fold) {
  const EnclosedTerms& terms = fold.terms;
  Enclosure result = terms.at(terms.size - 1);
  bool may_keep_first = true;
  for (std::int64_t k = 1; k < terms.size; ++k) {
    if (terms.size > 2) result.include(terms.at(k));
    may_keep_first &= terms.is_optional(k);
  }
  if (fold.reduces || may_keep_first) result.include(terms.at(0));
  if (terms.size > 2 || fold.reduces || may_keep_first) result.is_searchable = true;
  return result;
}

// For a combiner under which the order makes no difference.
template <class Combine>
Enclosure in_any_order(const EnclosedTerms& terms, const Combine& combine) {
  Enclosure result = terms.at(0);
  bool may_be_empty = terms.is_optional(0);
  for (std::int64_t k = 1; k < terms.size; ++k) {
    const Enclosure term = terms.at(k);
    Enclosure next = combine(result, term);
    if (may_be_empty) next.include(term);
    if (terms.is_optional(k)) next.include(result);
    may_be_empty = may_be_empty && terms.is_optional(k);
    result = next;
  }
  result.is_searchable = true;
  return result;
}

Enclosure integer_step(const AnyOp& op, Enclosure a, Enclosure b, const Rounding& rounding) {
  a.is_canonical = a.is_point();
  b.is_canonical = b.is_point();
  Enclosure result = enclose_element(op, {rounding, a.dtype, a.dtype, false, 0, {a, b}},
                                     {scalar_of(a.dtype, a.low), scalar_of(a.dtype, b.low)});
  result.is_canonical = false;
  return result;
}

// Where integers saturate, the order matters as soon as some partial result does not fit.
bool may_saturate(const NamedFold& fold) {
  const bool multiplies = fold.combiner == Combiner::multiply;
  const Enclosure type = Enclosure::anything(fold.terms.at(0).dtype, Doubt::none);
  if (!fold.rounding.freedoms().saturates_integers || !info(type.dtype).is(kInteger) ||
      (!multiplies && !is_sum(fold.combiner)))
    return false;
  Real up = multiplies ? 1 : 0;
  Real down = 0;
  for (std::int64_t k = 0; k < fold.terms.size; ++k) {
    Enclosure x = fold.terms.at(k);
    if (fold.combiner == Combiner::subtract && k > 0) negate_ends(x);
    up = multiplies ? std::min(up * std::max(x.magnitude(), 1.0L), 0x1p70L)
                    : up + std::max(x.high, 0.0L);
    down += multiplies ? 0 : std::min(x.low, 0.0L);
  }
  return up > type.high || down < type.low;
}

Enclosure of_integers(const NamedFold& fold, DType dtype) {
  const bool saturates = may_saturate(fold);
  if (saturates && fold.rounding.rigor() != Rigor::usual)
    return Enclosure::anything(dtype, Doubt::range);
  const AnyOp op = Elementwise{function_of(fold.combiner)->kind};
  Enclosure result = in_any_order(fold.terms, [&](const Enclosure& a, const Enclosure& b) {
    return integer_step(op, a, b, fold.rounding);
  });
  result.is_searchable = !saturates;
  return result;
}

// Whether it makes no difference how often the init joins, if it joins at all.
bool has_harmless_init(const NamedFold& fold) {
  const Enclosure init = fold.terms.at(0);
  if (init.dtype == DType::pred && fold.combiner != Combiner::bit_xor) return true;
  switch (fold.combiner) {
    case Combiner::add:
    case Combiner::bit_xor:
      return init.low == 0 && init.high == 0;
    case Combiner::multiply:
      return init.is_point() && init.low == 1;
    default:
      return fold.combiner != Combiner::subtract;
  }
}

}  // namespace

Enclosure enclose_named(const NamedFold& fold) {
  const Combiner combiner = fold.combiner;
  const DType dtype = fold.terms.at(0).dtype;
  const bool is_float = info(dtype).is(kFloat);
  if (combiner == Combiner::replace) return any_update(fold);
  const bool only_divides = is_float && combiner == Combiner::divide && !fold.reduces;
  if (!regroups(combiner) && !only_divides) return left_to_search(dtype);
  if (fold.reduces && !has_harmless_init(fold)) {
    if (fold.rounding.rigor() != Rigor::usual && !fold.rounding.is_exact())
      return left_to_search(dtype);
    // Most back ends take the init once.
    const EnclosedTerms once{fold.terms.size, fold.terms.at,
                             [&](std::int64_t k) { return k > 0 && fold.terms.is_optional(k); },
                             fold.terms.ordinary_at};
    Enclosure usual = enclose_named({combiner, once, false, fold.elements, fold.rounding});
    usual.is_searchable = true;
    return usual;
  }
  if (!is_float) return of_integers(fold, dtype);
  if (is_sum(combiner))
    return enclose_sum(fold.terms, combiner == Combiner::subtract, fold.elements, fold.rounding);
  if (combiner == Combiner::multiply || combiner == Combiner::divide)
    return enclose_product(fold.terms, combiner == Combiner::divide, fold.rounding);
  return in_any_order(fold.terms, [&](const Enclosure& a, const Enclosure& b) {
    return float_extremum(a, b, combiner == Combiner::maximum, fold.rounding);
  });
}

}  // namespace optruth::legal
