#include "interpreter/legal/folds/fold_step.h"

#include "interpreter/ir/custom_computations.h"
#include "interpreter/legal/folds/named_combiners.h"

namespace optruth::legal {
namespace {

class FoldSite final : public FreedomSite {
 public:
  explicit FoldSite(std::shared_ptr<const Folds> folds) : folds_(std::move(folds)) {}

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& budget) override {
    return folds_->rule(observed, offset, folds_->terms().of(offset), budget);
  }

 private:
  std::shared_ptr<const Folds> folds_;
};

bool rounds(const OperandTerms& operand, const Freedoms& freedoms) {
  return operand.terms.size() == 2 &&
         legal_results_of_step(operand.combiner, operand.terms[0], operand.terms[1], freedoms)
             .rounds;
}

class FoldTagger {
 public:
  explicit FoldTagger(const Tagging& at)
      : at_(at), folds_(std::make_shared<Folds>(at)), tags_(at.all(kFixed)) {}

  std::vector<Tags> run() {
    if (at_.step.op.definition().has_operand(Role::target)) {
      for (std::size_t i = 0; i < tags_.size(); ++i) tags_[i] = untouched(i);
      for (const std::int64_t element : *folds_->terms().reached()) tag_element(element);
    } else {
      for (std::int64_t element = 0; element < at_.results()[0].elements(); ++element)
        tag_element(element);
    }
    if (at_.step.op.definition().has_operand(Role::keys)) tag_open_picks(at_, folds_, tags_[0]);
    return std::move(tags_);
  }

 private:
  // A combiner of a wider type converts the whole operand.
  Tags untouched(std::size_t i) const {
    const Shape& result = at_.results()[i];
    const std::size_t target = *at_.operands().find(Role::target, i);
    Tags tags = std::move(at_.inputs[target]);
    if (!promotes(i)) return tags;
    for (std::int64_t k = 0; k < result.elements(); ++k) {
      const bool is_open =
          tags.at(k) >= kRounded || may_flush(at_.step.call.inputs[target].at(k), at_.freedoms);
      tags.set(k, is_open                          ? at_.sites.after_freedom()
                  : info(result.dtype()).is(kBits) ? kFixed
                                                   : kComputed);
    }
    return tags;
  }

  bool promotes(std::size_t i) const {
    return at_.results()[i].dtype() !=
           at_.step.call.inputs[*at_.operands().find(Role::terms, i)].dtype();
  }

  void tag_element(std::int64_t element) {
    const TermOffsets offsets = folds_->terms().of(element);
    const Fold fold = folds_->fold(element, offsets);
    const bool follows_freedom = folds_->highest_tag(element, offsets) >= kRounded;
    for (std::size_t i = 0; i < tags_.size(); ++i) {
      const OperandTerms& operand = fold.operands[i];
      const bool moves =
          !promotes(i) && (offsets.size() == 0 ||
                           (fold.custom == nullptr && operand.combiner == Combiner::replace));
      Tag tag =
          info(at_.results()[i].dtype()).is(kBits) || (moves && !fold.any_nan) ? kFixed : kComputed;
      if (moves && !fold.reduces && offsets.size() <= 1) {
        tag =
            offsets.size() == 0 ? folds_->first_tag(i, element) : folds_->update_tag(i, offsets[0]);
      } else if (follows_freedom) {
        tag = at_.sites.after_freedom();
      } else if (fold.custom != nullptr || !is_settled(fold, operand)) {
        if (firsts_.empty())
          firsts_ = at_.sites.add(std::make_shared<FoldSite>(folds_), at_.results());
        tag = firsts_[i] + element;
      } else if (rounds(operand, at_.freedoms)) {
        tag = kRounded;
      }
      tags_[i].set(element, tag);
    }
  }

  const Tagging& at_;
  std::shared_ptr<const Folds> folds_;
  std::vector<Tags> tags_;
  std::vector<Tag> firsts_;
};

}  // namespace

std::vector<Combiner> named_combiners_of(const Application& step) {
  const std::size_t count = step.call.results.size();
  if (step.combiner == nullptr) return std::vector(count, named_combiner_of(step.op));
  std::vector<Combiner> combiners;
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Combiner> named = named_combiner(*step.combiner->computation, i);
    if (!named) return {};
    combiners.push_back(*named);
  }
  return combiners;
}

Folds::Folds(const Tagging& at)
    : freedoms_(at.freedoms),
      terms_(implementation_of(at.step.op).fold.terms(at.step.op, at.step.call)),
      has_target_(at.step.op.definition().has_operand(Role::target)),
      combiners_(named_combiners_of(at.step)) {
  const Tensors& inputs = at.step.call.inputs;
  const Dims places = has_target_ ? *terms_->reached() : Dims{0};
  for (std::size_t i = 0; i < at.results().size(); ++i) {
    const std::size_t first = *at.operands().find(has_target_ ? Role::target : Role::init, i);
    const std::size_t updates = *at.operands().find(Role::terms, i);
    const Shape kept(inputs[first].dtype(), {std::ssize(places)});
    Inputs& own =
        operands_.emplace_back(Inputs{at.results()[i].dtype(), Tensor(kept), Tags(kept.dims()),
                                      inputs[updates], at.inputs[updates]});
    for (std::int64_t k = 0; k < kept.elements(); ++k) {
      own.firsts.set(k, inputs[first].at(places[k]));
      own.first_tags.set(k, at.inputs[first].at(places[k]));
    }
  }
  if (!combiners_.empty()) return;
  custom_ = at.inspected(*at.step.combiner);
  picker_ = Picker::recognize(*at.step.combiner);
}

std::int64_t Folds::place_of(std::int64_t element) const {
  if (!has_target_) return 0;
  return std::ranges::lower_bound(*terms_->reached(), element) - terms_->reached()->begin();
}

Tag Folds::update_tag(std::size_t i, std::int64_t offset) const {
  return offset == TermOffsets::kInit ? first_tag(i, 0) : operands_[i].update_tags.at(offset);
}

Tag Folds::highest_tag(std::int64_t element, const TermOffsets& offsets) const {
  Tag highest = kFixed;
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    highest = std::max(highest, first_tag(i, element));
    for (std::int64_t k = 0; !operands_[i].update_tags.all_fixed() && k < offsets.size(); ++k)
      highest = std::max(highest, update_tag(i, offsets[k]));
  }
  return highest;
}

Fold Folds::fold(std::int64_t element, const TermOffsets& offsets) const {
  Fold fold{{},
            &freedoms_,
            custom_ ? &*custom_ : nullptr,
            terms_->init_repeats(),
            highest_tag(element, offsets) != kFixed};
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    const Inputs& inputs = operands_[i];
    const auto term = [&inputs, &offsets,
                       first = inputs.firsts.at(place_of(element))](std::int64_t k) {
      const std::int64_t offset = k == 0 ? TermOffsets::kInit : offsets[k - 1];
      return convert(offset == TermOffsets::kInit ? first : inputs.updates.at(offset),
                     inputs.dtype);
    };
    fold.operands.push_back(
        {custom_ ? Combiner::replace : combiners_[i], {1 + offsets.size(), term}});
  }
  return fold;
}

Ruling Folds::rule(const Observed& observed, std::int64_t element, const TermOffsets& offsets,
                   Budget& budget) const {
  Fold asked = fold(element, offsets);
  for (std::size_t i = 0; i < asked.operands.size(); ++i)
    asked.operands[i].actual = observed.at(i, element);
  return picker_ ? rule_picked(asked, *picker_, budget) : rule_fold(asked, budget);
}

std::vector<Tags> tag_folds(const Tagging& at) { return FoldTagger(at).run(); }

}  // namespace optruth::legal
