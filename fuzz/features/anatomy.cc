#include "fuzz/features/anatomy.h"

#include <algorithm>

namespace optruth::fuzz {

Anatomy anatomy_of(const Trial& trial, const Features& features, const Declarations& declared) {
  if (!trial.is_program()) {
    const Step& step = trial.steps[0];
    return {{&(declared.reads_op || trial.refusal ? step : direct_step(step)).op.definition(),
             features}};
  }
  Anatomy anatomy;
  for (Step step : trial.steps) {
    const std::optional<Control> control = std::exchange(step.control, std::nullopt);
    if (!control || trial.steps.size() > 1 || !is_plain_body(step))
      anatomy.push_back({&direct_step(step).op.definition(), features_of({{step}})});
    if (control)
      add_control_features(*control, anatomy.emplace_back(Part{&control->op(), {}}).features);
  }
  return anatomy;
}

bool Pattern::is_in(const Anatomy& anatomy) const {
  for (auto first = anatomy.begin(); first != anatomy.end(); ++first) {
    std::vector<const Features*> found;
    if (ops.empty()) found.push_back(&first->features);
    for (auto part = first; part != anatomy.end() && found.size() < ops.size(); ++part) {
      if (part->op == ops[found.size()]) {
        found.push_back(&part->features);
      } else if (!is_control(*part->op)) {
        break;
      }
    }
    const auto is_found = [&](const Feature& feature) {
      return std::ranges::any_of(found,
                                 [&](const Features* own) { return own->contains(feature); });
    };
    if (found.size() >= ops.size() && std::ranges::all_of(features, is_found)) return true;
  }
  return false;
}

Pattern pattern_of(const Anatomy& anatomy) {
  Pattern pattern;
  for (const Part& part : anatomy) {
    pattern.ops.push_back(part.op);
    pattern.features.insert(part.features.begin(), part.features.end());
  }
  return pattern;
}

}  // namespace optruth::fuzz
