#include "fuzz/features/features.h"
#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz {

std::vector<std::string> rules_reached(const Trial& trial, const Features& features,
                                       bool with_general) {
  if (trial.refusal) return {trial.refusal->rule()};
  std::set<std::string_view> ids;
  for (const Step& step : trial.steps) {
    const Features own = trial.steps.size() > 1 ? features_of({{step}}) : Features();
    const Features& shown = trial.steps.size() > 1 ? own : features;
    for (const RuleCondition& condition : fuzzing_of(step.op).rules) {
      const bool holds = condition.feature ? shown.contains(*condition.feature) : with_general;
      if (holds && condition.reading.value_or(trial.semantics) == trial.semantics)
        ids.insert(condition.rule);
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace optruth::fuzz
