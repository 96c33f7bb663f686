#include "interpreter/legal/folds/enclose_named.h"
#include "interpreter/legal/folds/fold_step.h"
#include "interpreter/legal/folds/named_combiners.h"
#include "interpreter/legal/folds/possible_terms.h"

namespace optruth::legal {
namespace {

class FoldEncloser {
 public:
  explicit FoldEncloser(const Enclosing& at)
      : at_(at),
        terms_(implementation_of(at.step.op).fold.terms(at.step.op, at.step.call)),
        combiners_(named_combiners_of(at.step)),
        has_target_(at.step.op.definition().has_operand(Role::target)) {
    for (std::size_t i = 0; i < at.results().size(); ++i) {
      firsts_.push_back(*at.operands().find(has_target_ ? Role::target : Role::init, i));
      updates_.push_back(*at.operands().find(Role::terms, i));
    }
    if (combiners_.empty()) picker_ = Picker::recognize(*at.step.combiner);
  }

  std::vector<Enclosures> run() {
    const auto possible = possible_terms(at_, *terms_);
    if (!possible) return at_.all(Doubt::choices);
    for (std::size_t i = 0; i < firsts_.size(); ++i)
      results_.push_back(has_target_ ? untouched(i) : Enclosures(at_.results()[i]));
    const std::int64_t count =
        has_target_ ? std::ssize(*terms_->reached()) : at_.results()[0].elements();
    for (std::int64_t k = 0; k < count; ++k) {
      const std::int64_t element = has_target_ ? (*terms_->reached())[k] : k;
      if (!possible->contains(element)) enclose({element, terms_->of(element)});
    }
    for (const auto& [element, terms] : *possible) {
      Dims offsets;
      for (const auto& term : terms.is_optional) offsets.push_back(term.first);
      enclose({element, TermOffsets(std::move(offsets)), &terms});
    }
    return std::move(results_);
  }

 private:
  struct Element {
    std::int64_t offset;
    TermOffsets updates;
    const PossibleTerms* possible = nullptr;
  };

  bool promotes(std::size_t i) const {
    return at_.results()[i].dtype() != at_.value(updates_[i]).dtype();
  }

  Enclosure promoted(std::size_t i, const Enclosure& x) const {
    if (!promotes(i)) return x;
    Enclosure wide = converted(x, part_type(at_.results()[i].dtype()), at_.run.rounding());
    wide.is_canonical = x.is_canonical && wide.is_point();
    wide.is_searchable = false;
    return wide;
  }

  // The target's enclosures become the result's, so that a loop does not copy them.
  Enclosures untouched(std::size_t i) const {
    if (!promotes(i)) return std::move(at_.inputs[firsts_[i]]);
    Enclosures wide(at_.results()[i]);
    for (std::int64_t k = 0; k < wide.shape().elements(); ++k) {
      for (int part = 0; part < wide.parts(); ++part)
        wide.set(k, part, promoted(i, at_.at(firsts_[i], k, part)));
    }
    return wide;
  }

  // The input and the offset of a term.
  std::pair<std::size_t, std::int64_t> place_of(const Element& element, std::size_t i,
                                                std::int64_t k) const {
    const std::int64_t offset = k == 0 ? TermOffsets::kInit : element.updates[k - 1];
    if (offset != TermOffsets::kInit) return {updates_[i], offset};
    return {firsts_[i], has_target_ ? element.offset : 0};
  }

  Scalar value_of(const Element& element, std::size_t i, std::int64_t k) const {
    const auto [input, offset] = place_of(element, i, k);
    return convert(at_.value(input).at(offset), at_.results()[i].dtype());
  }

  Enclosure term_of(const Element& element, std::size_t i, std::int64_t k, int part) {
    const auto [input, offset] = place_of(element, i, k);
    const bool is_taken_over = has_target_ && input == firsts_[i] && !promotes(i);
    Enclosure x = promoted(
        i, (is_taken_over ? results_[i] : at_.inputs[input]).at(at_.value(input), offset, part));
    is_definite_ = is_definite_ && x.is_definite();
    return x;
  }

  EnclosedTerms terms_of(const Element& element, std::size_t i, int part) {
    EnclosedTerms terms{
        1 + element.updates.size(),
        [=, this, &element](std::int64_t k) { return term_of(element, i, k, part); },
        [this, &element](std::int64_t k) {
          if (k == 0) return terms_->init_repeats() && element.updates.size() > 0;
          return element.possible != nullptr &&
                 element.possible->is_optional.at(element.updates[k - 1]);
        }};
    if (element.possible != nullptr || promotes(i) || !has_ordinary_form(at_.results()[i].dtype()))
      return terms;
    terms.ordinary_at = [input = updates_[i], this, &element](std::int64_t k, Ordinary& x) {
      const std::int64_t offset = k == 0 ? TermOffsets::kInit : element.updates[k - 1];
      if (offset == TermOffsets::kInit ||
          !at_.inputs[input].ordinary_at(at_.value(input), offset, x))
        return false;
      is_definite_ = is_definite_ && x.is_canonical;
      return true;
    };
    return terms;
  }

  bool is_one_step(const Element& element) const {
    return element.updates.size() == 1 && element.possible == nullptr && !terms_->init_repeats();
  }

  void enclose(const Element& element) {
    is_definite_ = true;
    std::vector<Enclosure> all;
    for (std::size_t i = 0; i < combiners_.size(); ++i) {
      for (int part = 0; part < results_[i].parts(); ++part)
        all.push_back(by_named(element, i, part));
    }
    if (combiners_.empty()) all = by_custom(element);
    // One order must explain all the results, so a search needs all of their terms.
    const bool is_searchable =
        is_definite_ && (element.possible == nullptr || element.possible->is_searchable);
    auto next = all.begin();
    for (Enclosures& result : results_) {
      const bool keeps_to_canonical = is_definite_ &&
                                      at_.freedoms().accumulator_of(next->dtype) == next->dtype &&
                                      !at_.run.rounding().is_exact();
      for (int part = 0; part < result.parts(); ++part, ++next) {
        // A term that is only moved keeps what a search of its own op could tell.
        next->is_searchable =
            next->is_searchable && (is_searchable || is_moved(element, &result - results_.data()));
        next->is_canonical = next->is_canonical || (keeps_to_canonical && next->is_point() &&
                                                    !at_.run.rounding().rigor_matters());
        if (element.possible != nullptr)
          next->doubt = std::max(next->doubt, element.possible->doubt);
        result.set(element.offset, part, *next);
      }
    }
  }

  bool is_moved(const Element& element, std::size_t i) const {
    return !combiners_.empty() && combiners_[i] == Combiner::replace && is_one_step(element);
  }

  Enclosure by_named(const Element& element, std::size_t i, int part) {
    const Combiner combiner = combiners_[i];
    const DType dtype = at_.results()[i].dtype();
    const EnclosedTerms terms = terms_of(element, i, part);
    if (terms.size == 1 && (!terms_->init_repeats() || combiner == Combiner::replace))
      return terms.at(0);
    if (combiner != Combiner::replace && is_one_step(element)) return by_one_step(element, i, part);
    if (info(dtype).is(kComplex) && !is_sum(combiner) && combiner != Combiner::replace)
      return complex_by_search(element, i, part);
    return enclose_named(
        {combiner, terms, terms_->init_repeats(), at_.results()[i].elements(), at_.run.rounding()});
  }

  Enclosure by_one_step(const Element& element, std::size_t i, int part) {
    const DType dtype = at_.results()[i].dtype();
    const CombinerFunction function = *function_of(combiners_[i]);
    PointwiseStep step{at_.run.rounding(), dtype, part_type(dtype), false, part};
    PointwiseOperands values;
    for (const int k : {0, 1}) {
      const int side = function.reversed ? 1 - k : k;
      values[side] = value_of(element, i, k);
      step.x[side] = term_of(element, i, k, 0);
      if (info(dtype).is(kComplex)) step.imag[side] = term_of(element, i, k, 1);
    }
    return enclose_element(Elementwise{function.kind}, step, values);
  }

  Enclosure complex_by_search(const Element& element, std::size_t i, int part) {
    const Terms values(1 + element.updates.size(),
                       [&](std::int64_t k) { return value_of(element, i, k); });
    for (std::int64_t k = 0; k < 2 * values.size(); ++k)
      term_of(element, i, k / 2, static_cast<int>(k % 2));
    const OperandTerms operand{combiners_[i], values};
    const bool is_certain =
        is_definite_ && element.possible == nullptr &&
        is_settled({{}, &at_.freedoms(), nullptr, terms_->init_repeats()}, operand);
    if (is_certain) {
      Enclosure only = Enclosure::of(part_of(fold_in_order(combiners_[i], values), part));
      only.is_canonical = !only.has_nan;
      return only;
    }
    Enclosure any = Enclosure::anything(part_type(values[0].dtype), Doubt::no_standard);
    any.is_searchable = true;
    return any;
  }

  std::vector<Enclosure> by_custom(const Element& element) {
    std::vector<EnclosedTerms> operands;
    for (std::size_t i = 0; i < results_.size(); ++i) operands.push_back(terms_of(element, i, 0));
    std::vector<Enclosure> all;
    if (picker_) {
      for (std::size_t i = 0; i < results_.size(); ++i) all.push_back(picked(operands, i));
      return all;
    }
    const bool is_real =
        std::ranges::all_of(results_, [](const Enclosures& each) { return each.parts() == 1; });
    if (is_real && is_one_step(element)) return by_calling(element, operands);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      for (int part = 0; part < results_[i].parts(); ++part) {
        for (std::int64_t k = 0; k < operands[i].size; ++k) term_of(element, i, k, part);
        const bool is_first = operands[i].size == 1 && !terms_->init_repeats();
        all.push_back(
            is_first ? term_of(element, i, 0, part)
                     : Enclosure::anything(part_type(at_.results()[i].dtype()), Doubt::orders));
        all.back().is_searchable = !is_first;
      }
    }
    return all;
  }

  Enclosure picked(const std::vector<EnclosedTerms>& operands, std::size_t i) const {
    const Dims candidates = picker_->candidates(i, operands, at_.run.rounding());
    Enclosure any = Enclosure::nothing(at_.results()[i].dtype());
    Doubt doubt = Doubt::none;
    for (const std::int64_t k : candidates) {
      // It may come by way of a maximum, which may flush it.
      any.include(info(any.dtype).is(kFloat) ? at_.run.rounding().flushed(operands[i].at(k))
                                             : operands[i].at(k));
      for (const EnclosedTerms& operand : operands) doubt = std::max(doubt, operand.at(k).doubt);
    }
    if (candidates.size() > 1) any.doubt = doubt;
    any.is_searchable = !any.is_point();
    return any;
  }

  std::vector<Enclosure> by_calling(const Element& element,
                                    const std::vector<EnclosedTerms>& operands) const {
    std::vector<Enclosure> arguments;
    std::vector<Scalar> values;
    for (const int k : {0, 1}) {
      for (std::size_t i = 0; i < operands.size(); ++i) {
        arguments.push_back(operands[i].at(k));
        values.push_back(value_of(element, i, k));
      }
    }
    return at_.run.call(*at_.step.combiner, arguments, values);
  }

  const Enclosing& at_;
  std::unique_ptr<FoldTerms> terms_;
  std::vector<Combiner> combiners_;  // Empty for a custom computation.
  bool has_target_;
  std::optional<Picker> picker_;
  std::vector<std::size_t> firsts_;  // The inputs of each operand.
  std::vector<std::size_t> updates_;
  std::vector<Enclosures> results_;
  bool is_definite_ = true;  // Of all the terms that have been read for this element.
};

}  // namespace

std::vector<Enclosures> enclose_fold(const Enclosing& at) { return FoldEncloser(at).run(); }

}  // namespace optruth::legal
