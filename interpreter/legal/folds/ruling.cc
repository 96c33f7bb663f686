#include "interpreter/legal/folds/ruling.h"

#include <cmath>

#include "interpreter/legal/folds/named_combiners.h"
#include "interpreter/legal/folds/order_search.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

constexpr Ruling kNoCommonOrder{Standing::wrong,
                                "no one order of the updates gives all of its results"};
constexpr Ruling kOpenStep{Standing::undecided, "a step of its combiner rounds, or has a freedom"};
constexpr Ruling kManyInits{Standing::undecided, "some number of inits might give it"};

bool is_replace(const Column& column) { return column.combiner == Combiner::replace; }

// Whether any tree of the terms means the same as some order of them.
bool is_associative(const Column& column) {
  return regroups(column.combiner) && column.combiner != Combiner::subtract;
}

Ruling by_search(const Fold& fold, Budget& budget, const Ruling& if_too_many) {
  switch (find_order(fold, budget)) {
    case Found::yes:
      return kLegal;
    case Found::no:
      return fold.columns.size() > 1 ? kNoCommonOrder : kNoOrder;
    case Found::open:
      return kOpenStep;
    case Found::too_many:
      break;
  }
  return if_too_many;
}

// The last update wins, and it is the same one for every operand.
Ruling rule_replaces(const Fold& fold) {
  for (std::size_t i = fold.reduces ? 0 : 1; i < fold.columns[0].terms.size(); ++i) {
    const auto wins = [&](const Column& column) {
      const bool any_nan =
          fold.any_nan || declares(fold.freedoms->rewrites_nan, column.terms[i].dtype);
      return !column.actual || same_value(column.terms[i], *column.actual, any_nan);
    };
    if (std::ranges::all_of(fold.columns, wins)) return kLegal;
  }
  return fold.columns.size() > 1 ? kNoCommonOrder : kNoOrder;
}

// Each term joins exactly once.
Ruling rule_named(const Fold& fold, Budget& budget) {
  Fold open{{}, fold.freedoms, nullptr, false, fold.any_nan};
  Ruling apart = kLegal;
  Ruling together = kLegal;
  for (const Column& column : fold.columns) {
    if (!column.actual) continue;
    if (is_sum(column.combiner) && column.actual->is(kComplex)) {
      // Back ends add the two parts as separate numbers, so each has an order of its own.
      for (Column& part : parts_of(column)) {
        apart = worse(
            apart,
            rule_named({{std::move(part)}, fold.freedoms, nullptr, false, fold.any_nan}, budget));
      }
      continue;
    }
    const Ruling alone = rule_alone(column, *fold.freedoms, fold.any_nan);
    if (alone.standing == Standing::wrong) return alone;
    if (column.actual->is(kComplex) && !is_replace(column)) {
      apart = worse(apart, alone);
    } else if (alone.standing != Standing::legal) {
      together = worse(together, alone);
      open.columns.push_back(column);
    }
  }
  if (open.columns.empty()) return apart;
  if (std::ranges::all_of(open.columns, is_replace)) return worse(apart, rule_replaces(open));
  const auto column_regroups = [](const Column& column) { return regroups(column.combiner); };
  if (std::ranges::none_of(open.columns, column_regroups) ||
      std::ranges::all_of(open.columns, column_regroups)) {
    return worse(apart, by_search(open, budget, together));
  }
  // A search of mixed combiners tries orders, but not the trees that some of them may take.
  const Ruling searched = by_search(open, budget, together);
  return worse(apart, searched.standing == Standing::wrong ? kTooMany : searched);
}

Column with_inits(const Column& column, std::int64_t count) {
  Column repeated{column.combiner, std::vector(count, column.terms[0]), column.actual};
  repeated.terms.insert(repeated.terms.end(), column.terms.begin() + 1, column.terms.end());
  return repeated;
}

bool is_idempotent(const Column& column) {
  return same_value(combine(column.combiner, column.terms[0], column.terms[0]), column.terms[0],
                    true);
}

// How many times a sum's init would have to join to give `actual`, roughly.
double likely_inits(const Column& column) {
  const Scalar init = real_part(column.terms[0]);
  const Scalar once = real_part(fold_in_order(Combiner::add, column.terms));
  const Scalar excess = apply(Function::subtract, real_part(*column.actual), once);
  if (init.is(kFloat))
    return 1 + (to_double(real_part(*column.actual)) - to_double(once)) / to_double(init);
  return 1 + static_cast<double>(signed_value(excess)) / static_cast<double>(signed_value(init));
}

// The numbers of inits that are worth trying, and whether no other could give `actual`.
std::pair<Dims, bool> init_counts(const Column& column) {
  constexpr std::int64_t kMostLanes = 64;
  const Scalar& init = column.terms[0];
  Dims counts = {1, 0};
  if (is_idempotent(column)) return {counts, true};
  counts.insert(counts.end(), {2, 3, std::ssize(column.terms)});
  // A third init undoes the second under xor, and in a product by -1.
  const bool cycles =
      init.is(kBits | kFloat) && fold_in_order(column.combiner, std::vector(3, init)) == init;
  if (column.combiner != Combiner::add || cycles) return {counts, cycles};

  const double likely = std::round(likely_inits(column));
  const bool is_few = likely <= static_cast<double>(2 * std::ssize(column.terms) + kMostLanes);
  for (const double count : {likely - 1, likely, likely + 1}) {
    if (is_few && count > 3) counts.push_back(static_cast<std::int64_t>(count));
  }
  if (!init.is(kBits)) return {counts, init.is(kFloat) && is_few};
  // Integers wrap, so enough inits add any multiple of the lowest bit of one.
  const Scalar excess =
      apply(Function::subtract, *column.actual, fold_in_order(Combiner::add, column.terms));
  return {counts, excess.bits % (init.bits & (0 - init.bits)) != 0};
}

Ruling rule_reduced(const Fold& fold, const Column& column, Budget& budget) {
  const auto [counts, complete] = init_counts(column);
  Ruling best = kNoOrder;
  for (const std::int64_t count : counts) {
    if (best.passes() || (count == 0 && column.terms.size() == 1)) continue;
    const Ruling ruling = rule_named(
        {{with_inits(column, count)}, fold.freedoms, nullptr, false, fold.any_nan}, budget);
    best = count == 1 ? ruling : better(best, ruling);
  }
  return complete ? best : better(best, kManyInits);
}

}  // namespace

bool is_settled(const Fold& fold, const Column& column) {
  if (!has_one_result(column, *fold.freedoms)) return false;
  if (!fold.reduces) return true;
  if (!is_associative(column) || !is_idempotent(column)) return false;
  if (!has_one_result(with_inits(column, 2), *fold.freedoms)) return false;
  return column.terms.size() == 1 ||
         same_value(fold_in_order(column.combiner, column.terms),
                    fold_in_order(column.combiner, std::span(column.terms).subspan(1)), true);
}

Ruling rule_fold(const Fold& fold, Budget& budget) {
  if (fold.custom != nullptr) return by_search(fold, budget, kTooMany);
  if (!fold.reduces) return rule_named(fold, budget);
  if (std::ranges::all_of(fold.columns, is_replace)) return rule_replaces(fold);
  if (!std::ranges::all_of(fold.columns, is_associative)) return by_search(fold, budget, kTooMany);
  Ruling ruling = kLegal;
  for (const Column& column : fold.columns) {
    if (column.actual) ruling = worse(ruling, rule_reduced(fold, column, budget));
  }
  return ruling;
}

}  // namespace optruth::legal
