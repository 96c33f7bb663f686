#include "interpreter/legal/folds/ruling.h"

#include <cmath>

#include "interpreter/legal/folds/named_combiners.h"
#include "interpreter/legal/folds/order_search.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

constexpr Ruling kNoCommonOrder{Legality::wrong,
                                "no one order of the updates gives all of its results"};
constexpr Ruling kOpenStep{Legality::undecided, "a step of its combiner rounds, or has a freedom"};
constexpr Ruling kManyInits{Legality::undecided, "some number of inits might give it"};

bool is_replace(const OperandTerms& operand) { return operand.combiner == Combiner::replace; }

// Whether any tree of the terms means the same as some order of them.
bool is_associative(const OperandTerms& operand) {
  return regroups(operand.combiner) && operand.combiner != Combiner::subtract;
}

Ruling by_search(const Fold& fold, Budget& budget, const Ruling& if_too_many) {
  switch (find_order(fold, budget)) {
    case Found::yes:
      return kLegal;
    case Found::no:
      return fold.operands.size() > 1 ? kNoCommonOrder : kNoOrder;
    case Found::open:
      return kOpenStep;
    case Found::too_many:
      break;
  }
  return if_too_many;
}

// The last update wins, and it is the same one for every operand.
Ruling rule_replaces(const Fold& fold) {
  for (std::int64_t i = fold.reduces ? 0 : 1; i < fold.operands[0].terms.size(); ++i) {
    const auto wins = [&](const OperandTerms& operand) {
      const bool any_nan =
          fold.any_nan || declares(fold.freedoms->rewrites_nan, operand.terms[i].dtype);
      return !operand.actual || same_value(operand.terms[i], *operand.actual, any_nan);
    };
    if (std::ranges::all_of(fold.operands, wins)) return kLegal;
  }
  return fold.operands.size() > 1 ? kNoCommonOrder : kNoOrder;
}

// Each term joins exactly once.
Ruling rule_named(const Fold& fold, Budget& budget) {
  Fold open{{}, fold.freedoms, nullptr, false, fold.any_nan};
  Ruling apart = kLegal;
  Ruling together = kLegal;
  for (const OperandTerms& operand : fold.operands) {
    if (!operand.actual) continue;
    if (is_sum(operand.combiner) && operand.actual->is(kComplex)) {
      // Back ends add the two parts as separate numbers, so each has an order of its own.
      for (OperandTerms& part : parts_of(operand)) {
        apart = worse(
            apart,
            rule_named({{std::move(part)}, fold.freedoms, nullptr, false, fold.any_nan}, budget));
      }
      continue;
    }
    const Ruling alone = rule_alone(operand, *fold.freedoms, fold.any_nan);
    if (alone.legality == Legality::wrong) return alone;
    if (operand.actual->is(kComplex) && !is_replace(operand)) {
      apart = worse(apart, alone);
    } else if (alone.legality != Legality::legal) {
      together = worse(together, alone);
      open.operands.push_back(operand);
    }
  }
  if (open.operands.empty()) return apart;
  if (std::ranges::all_of(open.operands, is_replace)) return worse(apart, rule_replaces(open));
  const auto operand_regroups = [](const OperandTerms& operand) {
    return regroups(operand.combiner);
  };
  if (std::ranges::none_of(open.operands, operand_regroups) ||
      std::ranges::all_of(open.operands, operand_regroups)) {
    return worse(apart, by_search(open, budget, together));
  }
  // A search of mixed combiners tries orders, but not the trees that some of them may take.
  const Ruling searched = by_search(open, budget, together);
  return worse(apart, searched.legality == Legality::wrong ? kTooMany : searched);
}

OperandTerms with_inits(const OperandTerms& operand, std::int64_t count) {
  return {operand.combiner, operand.terms.repeating(0, count), operand.actual};
}

bool is_idempotent(const OperandTerms& operand) {
  return same_value(combine(operand.combiner, operand.terms[0], operand.terms[0]), operand.terms[0],
                    true);
}

// How many times a sum's init would have to join to give `actual`, roughly.
double likely_inits(const OperandTerms& operand) {
  const Scalar init = real_part(operand.terms[0]);
  const Scalar once = real_part(fold_in_order(Combiner::add, operand.terms));
  const Scalar excess = apply(Function::subtract, real_part(*operand.actual), once);
  if (init.is(kFloat))
    return 1 + (to_double(real_part(*operand.actual)) - to_double(once)) / to_double(init);
  return 1 + static_cast<double>(signed_value(excess)) / static_cast<double>(signed_value(init));
}

// The numbers of inits that are worth trying, and whether no other could give `actual`.
std::pair<Dims, bool> init_counts(const OperandTerms& operand) {
  constexpr std::int64_t kMostLanes = 64;
  const Scalar init = operand.terms[0];
  Dims counts = {1, 0};
  if (is_idempotent(operand)) return {counts, true};
  counts.insert(counts.end(), {2, 3, std::ssize(operand.terms)});
  // A third init undoes the second under xor, and in a product by -1.
  const bool cycles =
      init.is(kBits | kFloat) &&
      combine(operand.combiner, combine(operand.combiner, init, init), init) == init;
  if (operand.combiner != Combiner::add || cycles) return {counts, cycles};

  const double likely = std::round(likely_inits(operand));
  const bool is_few = likely <= static_cast<double>(2 * std::ssize(operand.terms) + kMostLanes);
  for (const double count : {likely - 1, likely, likely + 1}) {
    if (is_few && count > 3) counts.push_back(static_cast<std::int64_t>(count));
  }
  if (!init.is(kBits)) return {counts, init.is(kFloat) && is_few};
  // Integers wrap, so enough inits add any multiple of the lowest bit of one.
  const Scalar excess =
      apply(Function::subtract, *operand.actual, fold_in_order(Combiner::add, operand.terms));
  return {counts, excess.bits % (init.bits & (0 - init.bits)) != 0};
}

Ruling rule_reduced(const Fold& fold, const OperandTerms& operand, Budget& budget) {
  const auto [counts, complete] = init_counts(operand);
  Ruling best = kNoOrder;
  for (const std::int64_t count : counts) {
    if (best.passes() || (count == 0 && operand.terms.size() == 1)) continue;
    const Ruling ruling = rule_named(
        {{with_inits(operand, count)}, fold.freedoms, nullptr, false, fold.any_nan}, budget);
    best = count == 1 ? ruling : better(best, ruling);
  }
  return complete ? best : better(best, kManyInits);
}

}  // namespace

bool is_settled(const Fold& fold, const OperandTerms& operand) {
  if (!has_one_result(operand, *fold.freedoms)) return false;
  if (!fold.reduces) return true;
  if (!is_associative(operand) || !is_idempotent(operand)) return false;
  if (!has_one_result(with_inits(operand, 2), *fold.freedoms)) return false;
  return operand.terms.size() == 1 ||
         same_value(fold_in_order(operand.combiner, operand.terms),
                    fold_in_order(operand.combiner, operand.terms.updates()), true);
}

Ruling rule_picked(const Fold& fold, const Picker& picker, Budget& budget) {
  const Rounding rounding(*fold.freedoms, Rigor::proof);
  std::vector<EnclosedTerms> operands;
  for (const OperandTerms& operand : fold.operands) {
    operands.push_back(
        {operand.terms.size(), [&](std::int64_t k) { return Enclosure::of(operand.terms[k]); },
         [&](std::int64_t k) { return k == 0 && fold.reduces && operand.terms.size() > 1; }});
  }
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const OperandTerms& operand = fold.operands[i];
    const auto gives_it = [&](std::int64_t k) {
      return same_value(operand.terms[k], *operand.actual, true) ||
             (may_flush(operand.terms[k], *fold.freedoms) && is_zero(*operand.actual));
    };
    if (operand.actual && std::ranges::none_of(picker.candidates(i, operands, rounding), gives_it))
      return {Legality::wrong, "it comes from no term that its combiner may pick"};
  }
  // A search can also tell whether the results come from terms that go together.
  constexpr std::int64_t kMostSearched = 8;
  const bool is_refuted =
      fold.operands[0].terms.size() <= kMostSearched && find_order(fold, budget) == Found::no;
  return is_refuted ? kNoCommonOrder : kLegal;
}

Ruling rule_fold(const Fold& fold, Budget& budget) {
  if (fold.custom != nullptr) return by_search(fold, budget, kTooMany);
  if (!fold.reduces) return rule_named(fold, budget);
  if (std::ranges::all_of(fold.operands, is_replace)) return rule_replaces(fold);
  if (!std::ranges::all_of(fold.operands, is_associative)) return by_search(fold, budget, kTooMany);
  Ruling ruling = kLegal;
  for (const OperandTerms& operand : fold.operands) {
    if (operand.actual) ruling = worse(ruling, rule_reduced(fold, operand, budget));
  }
  return ruling;
}

}  // namespace optruth::legal
