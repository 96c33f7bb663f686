#include "fuzz/campaign/reproduction.h"

#include <algorithm>

#include "conformance/backends/interruption.h"

namespace optruth::fuzz {
namespace {

// In runs, and not in seconds, so that a campaign can be repeated. A compiler takes some 25 ms for
// a run; a crash costs a new process, and a time-out the whole time limit.
constexpr std::int64_t kBudget = 600;
constexpr std::int64_t kBudgetOfBuiltIn = 20'000;
constexpr std::int64_t kCostOfCrash = 30;
constexpr std::int64_t kCostOfTimeout = 60;
constexpr int kMostTries = 24;

}  // namespace

std::optional<Outcome> Reproduction::rerun(const Trial& trial, int tries) {
  const Case test = case_of(trial, backend_.declarations());
  for (int run = 0; run < tries && budget_ > 0 && !is_over_(); ++run) {
    Outcome outcome = run_case(test, backend_, judging_);
    const std::int64_t cost = outcome.verdict == Verdict::timeout ? kCostOfTimeout
                              : outcome.verdict == Verdict::crash ? kCostOfCrash
                                                                  : 1;
    budget_ -= cost;
    cost_ += cost;
    if (const std::optional<Symptom> now = symptom_of(outcome);
        now && symptom_ && symptom_->may_be(*now)) {
      symptom_ = now;
      return outcome;
    }
    if (outcome.verdict != Verdict::pass && outcome.verdict != Verdict::undecided) break;
  }
  return std::nullopt;
}

void Reproduction::try_direct_op(Failure& best, int tries) {
  if (best.trial.is_program()) return;
  const Step& step = best.trial.steps[0];
  if (step.op.definition().is_in_text() || best.trial.refusal) return;
  std::optional<Trial> direct = Trial{{direct_step(step)}, best.trial.semantics};
  try {
    if (direct->ops() == best.trial.ops())
      direct = trial_of(best.trial.program(), step.inputs, best.trial.semantics);
  } catch (const Error&) {
    return;
  }
  if (std::optional<Outcome> outcome = direct ? rerun(*direct, tries) : std::nullopt)
    best = {*direct, features_of(*direct), std::move(*outcome)};
}

void Reproduction::leap(Failure& best, const Filter& may_offer) {
  std::vector<Planned> path;
  shrink(best.trial, [&](const Trial& trial, const Features& features) {
    const auto is_kept = [&](const Feature& feature) {
      return !feature.names_a_type() || best.features.contains(feature);
    };
    if (!std::ranges::all_of(features, is_kept) || !may_offer(trial, features))
      return Attempt::differs;
    path.push_back({trial, features});
    return Attempt::fails_alike;
  });
  // The far end first, since a crash most often needs nothing but the op and the type.
  for (std::size_t low = 0, high = path.size(), next = high - 1; low < high;
       next = low + (high - low) / 2) {
    std::optional<Outcome> outcome = rerun(path[next].trial, 1);
    if (outcome) best = {path[next].trial, path[next].features, std::move(*outcome)};
    (outcome ? low : high) = next + (outcome ? 1 : 0);
  }
}

Attempt Reproduction::attempt(const Trial& trial, const Features& features, const Filter& may_offer,
                              int tries, Failure& best) {
  if (budget_ <= 0 || is_over_()) return Attempt::out_of_budget;
  std::optional<Outcome> outcome = may_offer(trial, features) ? rerun(trial, tries) : std::nullopt;
  if (!outcome) return Attempt::differs;
  best = {trial, features, std::move(*outcome)};
  return Attempt::fails_alike;
}

Failure Reproduction::isolated(const Failure& failure, const Filter& may_offer) {
  symptom_ = symptom_of(failure.outcome);
  budget_ = kBudget;
  Failure best = failure;
  try {
    if (!backend_.declarations().reads_op) try_direct_op(best, 1);
    shrink_steps(best.trial, [&](const Trial& trial, const Features& features) {
      return attempt(trial, features, may_offer, 1, best);
    });
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): shrunk() says so.
  }
  return best;
}

Failure Reproduction::shrunk(const Failure& failure, const Filter& may_offer) {
  symptom_ = symptom_of(failure.outcome);
  budget_ = backend_.declarations().is_built_in ? kBudgetOfBuiltIn : kBudget;
  Failure best = failure;
  try {
    // A fault that comes and goes needs several runs to show that a simpler case lacks it.
    const int certain = failure.outcome.verdict >= Verdict::crash ? 1 : 4;
    int runs = 0;
    int failures = 0;
    for (; runs < kMostTries && (runs < certain || (failures < runs && failures < certain)); ++runs)
      failures += rerun(failure.trial, 1) ? 1 : 0;
    if (is_over_()) throw Interrupted();
    if (failures < runs)
      remark_ =
          fmt::format("it failed again in {} of {} runs; replay it with --repeat", failures, runs);
    if (failures == 0) return best;
    const int tries = failures == runs ? 1 : std::min(kMostTries, 3 * runs / failures);
    budget_ *= std::min(tries, 5);

    if (!backend_.declarations().reads_op) try_direct_op(best, tries);
    if (!failure.outcome.mismatch && tries == 1 && best.trial.steps.size() == 1)
      leap(best, may_offer);
    shrink(best.trial, [&](const Trial& trial, const Features& features) {
      return attempt(trial, features, may_offer, tries, best);
    });
    if (is_over_()) throw Interrupted();
  } catch (const Interrupted&) {
    remark_ = "the campaign ended before it was fully shrunk";
  }
  return best;
}

}  // namespace optruth::fuzz
