#include "fuzz/campaign/experience.h"

#include <algorithm>

namespace optruth::fuzz {

double Experience::OfOp::lowest_rate(const Features& features) const {
  double lowest = answered.estimate();
  for (const Feature& feature : features) {
    if (const auto rate = answered_by_feature.find(feature); rate != answered_by_feature.end())
      lowest = std::min(lowest, rate->second.estimate());
  }
  return lowest;
}

const Experience::OfOp& Experience::of(const OpDefinition& op) const {
  static const OfOp none;
  const auto found = ops_.find(&op);
  return found == ops_.end() ? none : *found->second;
}

Experience::OfOp& Experience::changing(const OpDefinition& op) {
  const auto copy = std::make_shared<OfOp>(of(op));
  ops_[&op] = copy;
  return *copy;
}

void Experience::learn(const OpDefinition& op, const Planned& planned, bool was_answered) {
  constexpr std::size_t kMostModels = 32;
  const auto count = [&](OfOp& known, const Features& features) {
    known.answered.count(was_answered);
    for (const Feature& feature : features) known.answered_by_feature[feature].count(was_answered);
  };
  if (planned.trial.is_program()) {
    // What it refuses in a program may be any of the ops, so only those never sent alone learn.
    programs_answered_.count(was_answered);
    for (const Part& part : planned.anatomy) {
      if (is_control(*part.op)) count(changing(*part.op), part.features);
    }
    return;
  }
  OfOp& known = changing(op);
  count(known, planned.features);
  if (!planned.was_steered) known.answered_unsteered.count(was_answered);
  const bool is_trivial =
      planned.features.contains(Trait::empty_tensor) || planned.features.contains(Trait::rank_0);
  if (!was_answered || is_trivial || planned.trial.refusal) return;
  if (known.models.size() < kMostModels) known.models.emplace_back();
  known.models[known.models.back() ? known.answered.hit % kMostModels : known.models.size() - 1] =
      planned.choices;
}

void Experience::set_troubles(std::vector<KnownTrouble> troubles) {
  troubles_ = std::make_shared<std::vector<KnownTrouble>>(std::move(troubles));
}

// An op that has been answered can be steered, so it keeps its share. Any other gets a few
// hundred tries.
double Experience::share_of(const OpDefinition& op) const {
  constexpr double kLeastShare = 0.03;
  constexpr double kPatience = 100;
  const Rate& answered = of(op).answered;
  if (answered.hit > 0) return 1;
  return std::max(kLeastShare, kPatience / (kPatience + static_cast<double>(answered.tried)));
}

Course Experience::steering_for(const OpDefinition& op) const {
  const OfOp& known = of(op);
  const double need = std::clamp(1 - 2 * known.answered_unsteered.estimate(), 0.0, 0.85);
  if (Draw::weighted(std::array{1 - need, need}) == 0) return {};
  if (known.models.empty() || Draw::one_in(8)) return {Course::Way::plain};
  return {Course::Way::like_model, known.models[Draw::between(0, std::ssize(known.models) - 1)]};
}

double Experience::chance_to_send(const Planned& planned) const {
  constexpr double kLeast = 0.01;
  const bool is_program = planned.trial.is_program();
  double lowest = is_program ? programs_answered_.estimate() : 1;
  for (const Part& part : planned.anatomy) {
    const OfOp& known = of(is_program ? *part.op : planned.trial.steps[0].op.definition());
    lowest = std::min(
        lowest, known.lowest_rate(part.features) / (is_program ? 1 : known.answered.estimate()));
  }
  const bool meets_fault = std::ranges::any_of(*troubles_, [&](const KnownTrouble& trouble) {
    return trouble.is_avoided && trouble.pattern.is_in(planned.anatomy);
  });
  return std::max(kLeast, lowest * lowest * (meets_fault ? 0.05 : 1));
}

bool Experience::is_risky(const Planned& planned) const {
  constexpr double kSafeRate = 0.75;
  const bool is_program = planned.trial.is_program();
  const auto is_refused = [&](const Part& part) {
    const OpDefinition& op = is_program ? *part.op : planned.trial.steps[0].op.definition();
    return of(op).lowest_rate(part.features) < kSafeRate;
  };
  return std::ranges::any_of(planned.anatomy, is_refused) ||
         std::ranges::any_of(*troubles_, [&](const KnownTrouble& trouble) {
           return trouble.costs_an_answer && trouble.pattern.is_in(planned.anatomy);
         });
}

}  // namespace optruth::fuzz
