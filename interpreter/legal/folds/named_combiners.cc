#include "interpreter/legal/folds/named_combiners.h"

#include "interpreter/legal/folds/bounds.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

bool is_extremum(Combiner combiner) {
  return combiner == Combiner::maximum || combiner == Combiner::minimum;
}

bool has_bound(const OperandTerms& operand) {
  return info(operand.terms[0].dtype).has_sign() &&
         (is_sum(operand.combiner) || operand.combiner == Combiner::multiply ||
          operand.combiner == Combiner::divide);
}

// A division that may give any value can come last, or first.
bool has_open_division(const OperandTerms& operand, const Freedoms& freedoms) {
  return std::ranges::any_of(operand.terms.updates(), [&](const Scalar& divisor) {
    return !legal_results_of_step(Combiner::divide, operand.terms[0], divisor, freedoms)
                .is_settled();
  });
}

// A float extremum is open only among the terms that the back end takes for equal zeros.
std::vector<Scalar> other_extrema(const OperandTerms& operand, const Freedoms& freedoms) {
  const Scalar canonical = fold_in_order(operand.combiner, operand.terms);
  std::vector<Scalar> others;
  if (!acts_as_zero(canonical, freedoms)) return others;
  for (const Scalar& term : operand.terms) {
    const LegalResults allowed = legal_results_of_step(operand.combiner, canonical, term, freedoms);
    std::ranges::copy_if(allowed.others, std::back_inserter(others),
                         [&](const Scalar& x) { return std::ranges::count(others, x) == 0; });
  }
  return others;
}

Ruling rule_floats(const OperandTerms& operand, const Freedoms& freedoms) {
  if (is_extremum(operand.combiner)) {
    const bool holds =
        same_value(*operand.actual, fold_in_order(operand.combiner, operand.terms), true) ||
        std::ranges::count(other_extrema(operand, freedoms), *operand.actual) > 0;
    return holds ? kLegal : kNoOrder;
  }
  if (!has_bound(operand)) return kTooMany;
  return rule_by_bound({operand.combiner, operand.terms, freedoms}, *operand.actual);
}

Ruling rule_single_step(const OperandTerms& operand, const Freedoms& freedoms) {
  const LegalResults allowed =
      legal_results_of_step(operand.combiner, operand.terms[0], operand.terms[1], freedoms);
  const auto is_actual = [&](const Scalar& x) { return same_value(x, *operand.actual, true); };
  if (allowed.kind == LegalResults::Kind::any_value ||
      is_actual(fold_in_order(operand.combiner, operand.terms)) ||
      std::ranges::any_of(allowed.others, is_actual)) {
    return kLegal;
  }
  return allowed.kind == LegalResults::Kind::unknown ? kNoStandard : Ruling{Legality::wrong};
}

}  // namespace

Scalar fold_in_order(Combiner combiner, const Terms& terms) {
  Scalar result = terms[0];
  for (std::int64_t k = 1; k < terms.size(); ++k) result = combine(combiner, result, terms[k]);
  return result;
}

LegalResults legal_results_of_step(Combiner combiner, const Scalar& current, const Scalar& update,
                                   const Freedoms& freedoms) {
  const std::optional<CombinerFunction> function = function_of(combiner);
  if (!function) return {};
  return legal_results_of(
      Elementwise{function->kind},
      function->reversed ? PointwiseOperands{update, current} : PointwiseOperands{current, update},
      freedoms);
}

bool regroups(Combiner combiner) {
  return combiner != Combiner::replace && combiner != Combiner::divide &&
         combiner != Combiner::reverse_subtract && combiner != Combiner::reverse_divide;
}

bool has_one_result(const OperandTerms& operand, const Freedoms& freedoms) {
  const Scalar first = operand.terms[0];
  if (operand.terms.size() == 1) return true;
  if (operand.terms.size() == 2)
    return legal_results_of_step(operand.combiner, first, operand.terms[1], freedoms).is_settled();
  if (operand.combiner == Combiner::replace) {
    return std::ranges::all_of(operand.terms.updates(),
                               [&](const Scalar& x) { return x == operand.terms[1]; });
  }
  if (first.is(kBits)) {
    // Divisions that truncate commute.
    return regroups(operand.combiner) ||
           (operand.combiner == Combiner::divide && !has_open_division(operand, freedoms));
  }
  if (first.is(kComplex) && is_sum(operand.combiner)) {
    return std::ranges::all_of(parts_of(operand), [&](const OperandTerms& part) {
      return has_one_result(part, freedoms);
    });
  }
  if (first.is(kComplex)) {
    const Scalar canonical = fold_in_order(operand.combiner, operand.terms);
    return is_extremum(operand.combiner) &&
           std::ranges::all_of(operand.terms, [&](const Scalar& term) {
             return legal_results_of_step(operand.combiner, canonical, term, freedoms).is_settled();
           });
  }
  if (is_extremum(operand.combiner)) return other_extrema(operand, freedoms).empty();
  return has_bound(operand) && is_order_free({operand.combiner, operand.terms, freedoms});
}

Ruling rule_alone(const OperandTerms& operand, const Freedoms& freedoms, bool any_nan) {
  const Scalar& actual = *operand.actual;
  const auto is_actual = [&](const Scalar& x) {
    return same_value(x, actual, any_nan || declares(freedoms.rewrites_nan, x.dtype));
  };
  if (operand.terms.size() == 1)
    return is_actual(operand.terms[0]) ? kLegal : Ruling{Legality::wrong};
  if (operand.combiner == Combiner::replace) {
    if (std::ranges::all_of(operand.terms.updates(), is_actual)) return kLegal;
    return std::ranges::any_of(operand.terms.updates(), is_actual) ? kTooMany : kNoOrder;
  }
  if (operand.terms.size() == 2) return rule_single_step(operand, freedoms);
  if (has_one_result(operand, freedoms)) {
    return same_value(actual, fold_in_order(operand.combiner, operand.terms), true) ? kLegal
                                                                                    : kNoOrder;
  }
  if (actual.is(kComplex)) return kNoStandard;
  if (actual.is(kFloat)) return rule_floats(operand, freedoms);
  return operand.combiner == Combiner::divide ? kLegal : kTooMany;
}

std::vector<OperandTerms> parts_of(const OperandTerms& operand) {
  std::vector<OperandTerms> parts;
  for (const auto part_of : {real_part, imag_part}) {
    OperandTerms& part =
        parts.emplace_back(OperandTerms{operand.combiner, operand.terms.transformed(part_of)});
    if (operand.actual) part.actual = part_of(*operand.actual);
  }
  return parts;
}

}  // namespace optruth::legal
