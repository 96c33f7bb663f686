#include "interpreter/legal/folds/named_combiners.h"

#include "interpreter/legal/folds/bounds.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

bool is_extremum(Combiner combiner) {
  return combiner == Combiner::maximum || combiner == Combiner::minimum;
}

bool has_bound(const Column& column) {
  return info(column.terms[0].dtype).has_sign() &&
         (is_sum(column.combiner) || column.combiner == Combiner::multiply ||
          column.combiner == Combiner::divide);
}

std::span<const Scalar> updates_of(const Column& column) {
  return std::span(column.terms).subspan(1);
}

// A division that may give any value can come last, or first.
bool has_open_division(const Column& column, const Freedoms& freedoms) {
  return std::ranges::any_of(updates_of(column), [&](const Scalar& divisor) {
    return !step_latitude(Combiner::divide, column.terms[0], divisor, freedoms).is_settled();
  });
}

// A float extremum is open only among the terms that the back end takes for equal zeros.
std::vector<Scalar> other_extrema(const Column& column, const Freedoms& freedoms) {
  const Scalar canonical = fold_in_order(column.combiner, column.terms);
  std::vector<Scalar> others;
  if (!acts_as_zero(canonical, freedoms)) return others;
  for (const Scalar& term : column.terms) {
    const Latitude latitude = step_latitude(column.combiner, canonical, term, freedoms);
    others.insert(others.end(), latitude.others.begin(), latitude.others.end());
  }
  return others;
}

// In a narrow type many updates are smaller than the bound, and there are few enough to try each.
bool is_one_update_off(const Column& column) {
  if (info(column.actual->dtype).bits >= 32) return false;
  for (std::size_t i = 1; i < column.terms.size(); ++i) {
    std::vector<Scalar> terms = column.terms;
    terms.insert(terms.begin() + i, column.terms[i]);
    if (fold_in_order(column.combiner, terms) == column.actual) return true;
    terms.erase(terms.begin() + i, terms.begin() + i + 2);
    if (fold_in_order(column.combiner, terms) == column.actual) return true;
  }
  return false;
}

Ruling rule_floats(const Column& column, const Freedoms& freedoms) {
  if (is_extremum(column.combiner)) {
    const bool holds =
        same_value(*column.actual, fold_in_order(column.combiner, column.terms), true) ||
        std::ranges::count(other_extrema(column, freedoms), *column.actual) > 0;
    return holds ? kLegal : kNoOrder;
  }
  if (!has_bound(column)) return kTooMany;
  const Ruling ruling = rule_by_bound({column.combiner, column.terms, freedoms}, *column.actual);
  return ruling.standing == Standing::bounded && is_one_update_off(column) ? kLooksLost : ruling;
}

Ruling rule_single_step(const Column& column, const Freedoms& freedoms) {
  const Latitude latitude =
      step_latitude(column.combiner, column.terms[0], column.terms[1], freedoms);
  const auto is_actual = [&](const Scalar& x) { return same_value(x, *column.actual, true); };
  if (latitude.kind == Latitude::Kind::any_value ||
      is_actual(fold_in_order(column.combiner, column.terms)) ||
      std::ranges::any_of(latitude.others, is_actual)) {
    return kLegal;
  }
  return latitude.kind == Latitude::Kind::unknown ? kNoStandard : Ruling{Standing::wrong};
}

}  // namespace

Scalar fold_in_order(Combiner combiner, std::span<const Scalar> terms) {
  Scalar result = terms[0];
  for (const Scalar& update : terms.subspan(1)) result = combine(combiner, result, update);
  return result;
}

Latitude step_latitude(Combiner combiner, const Scalar& current, const Scalar& update,
                       const Freedoms& freedoms) {
  const std::optional<CombinerFunction> function = function_of(combiner);
  if (!function) return {};
  return latitude_of(
      Elementwise{function->kind},
      function->reversed ? PointwiseOperands{update, current} : PointwiseOperands{current, update},
      freedoms);
}

bool regroups(Combiner combiner) {
  return combiner != Combiner::replace && combiner != Combiner::divide &&
         combiner != Combiner::reverse_subtract && combiner != Combiner::reverse_divide;
}

bool has_one_result(const Column& column, const Freedoms& freedoms) {
  const Scalar& first = column.terms[0];
  if (column.terms.size() == 1) return true;
  if (column.terms.size() == 2)
    return step_latitude(column.combiner, first, column.terms[1], freedoms).is_settled();
  if (column.combiner == Combiner::replace) {
    return std::ranges::all_of(updates_of(column),
                               [&](const Scalar& x) { return x == column.terms.back(); });
  }
  if (first.is(kBits)) {
    // Divisions that truncate commute.
    return regroups(column.combiner) ||
           (column.combiner == Combiner::divide && !has_open_division(column, freedoms));
  }
  if (first.is(kComplex) && is_sum(column.combiner)) {
    return std::ranges::all_of(parts_of(column),
                               [&](const Column& part) { return has_one_result(part, freedoms); });
  }
  if (first.is(kComplex)) {
    const Scalar canonical = fold_in_order(column.combiner, column.terms);
    return is_extremum(column.combiner) &&
           std::ranges::all_of(column.terms, [&](const Scalar& term) {
             return step_latitude(column.combiner, canonical, term, freedoms).is_settled();
           });
  }
  if (is_extremum(column.combiner)) return other_extrema(column, freedoms).empty();
  return has_bound(column) && is_order_free({column.combiner, column.terms, freedoms});
}

Ruling rule_alone(const Column& column, const Freedoms& freedoms, bool any_nan) {
  const Scalar& actual = *column.actual;
  const auto is_actual = [&](const Scalar& x) {
    return same_value(x, actual, any_nan || declares(freedoms.rewrites_nan, x.dtype));
  };
  if (column.terms.size() == 1)
    return is_actual(column.terms[0]) ? kLegal : Ruling{Standing::wrong};
  if (column.combiner == Combiner::replace) {
    if (std::ranges::all_of(updates_of(column), is_actual)) return kLegal;
    return std::ranges::any_of(updates_of(column), is_actual) ? kTooMany : kNoOrder;
  }
  if (column.terms.size() == 2) return rule_single_step(column, freedoms);
  if (has_one_result(column, freedoms)) {
    return same_value(actual, fold_in_order(column.combiner, column.terms), true) ? kLegal
                                                                                  : kNoOrder;
  }
  if (actual.is(kComplex)) return kNoStandard;
  if (actual.is(kFloat)) return rule_floats(column, freedoms);
  return column.combiner == Combiner::divide ? kLegal : kTooMany;
}

std::vector<Column> parts_of(const Column& column) {
  std::vector<Column> parts;
  for (const auto part_of : {real_part, imag_part}) {
    Column& part = parts.emplace_back(Column{column.combiner, {}});
    for (const Scalar& term : column.terms) part.terms.push_back(part_of(term));
    if (column.actual) part.actual = part_of(*column.actual);
  }
  return parts;
}

}  // namespace optruth::legal
