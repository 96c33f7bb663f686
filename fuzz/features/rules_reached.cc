#include <algorithm>
#include <map>

#include "fuzz/features/features.h"
#include "spec/registry/rules.h"

namespace optruth::fuzz {
namespace {

// Rules by the last part of their id. A rule that is not listed is not counted.
struct Condition {
  std::string_view rule;
  std::string_view edge{};  // Empty if any case of the op shows the rule.
  std::optional<Semantics> reading{};
};

constexpr auto kConditions = std::to_array<Condition>({
    {"index-vector"},
    {"start"},
    {"window"},
    {"combine"},
    {"windows"},
    {"pick"},
    {"init"},
    {"result-shape"},
    {"elements"},
    {"writes"},
    {"shape"},
    {"fold"},
    {"lines"},
    {"comparator"},
    {"merge"},
    {"picks"},
    {"joins"},
    {"axes"},
    {"repeats"},
    {"row-major"},
    {"direction"},
    {"counts"},
    {"rows"},
    {"slices"},
    {"layers"},
    {"inserts"},
    {"keeps-order"},
    {"extents"},
    {"zeros"},
    {"broadcasts"},
    {"adds"},
    {"index-value", "extent past the index type"},
    {"index-value", "index past 2^32"},
    {"start-value", "extent past the index type"},
    {"start-value", "index past 2^32"},
    {"batching", "batching axes"},
    {"window-out-of-range", "index out of range", Semantics::xla},
    {"element-out-of-range", "index out of range", Semantics::stablehlo},
    {"out-of-range", "index out of range"},
    {"clamp", "index out of range"},
    {"order", "collisions"},
    {"several-operands", "several operands"},
    {"inputs-unchanged", "input read from the operand"},
    {"promises", "unique_indices"},
    {"promises", "indices_are_sorted"},
    {"promise", "indices_are_sorted"},
    {"same-padding", "same padding"},
    {"padding", "padding"},
    {"fill", "padding"},
    {"padding-is-skipped", "padding", Semantics::xla},
    {"padding-holds-init", "padding", Semantics::stablehlo},
    {"negative-padding", "negative padding"},
    {"negative-crops", "negative padding"},
    {"base-dilation", "interior padding"},
    {"window-dilation", "dilated window"},
    {"ties", "ties"},
    {"nan", "NaN"},
    {"nan-propagates", "NaN"},
    {"empty", "empty tensor"},
    {"empty-operands", "empty tensor"},
    {"zero-extent", "empty tensor"},
    {"negative-axis", "negative axis"},
    {"channels-first", "channels_first"},
    {"total-order", "compare_type: TOTALORDER"},
});

using Conditional = std::pair<std::string_view, const Condition*>;

const std::multimap<std::string_view, Conditional>& rules_by_page() {
  static const auto table = [] {
    std::multimap<std::string_view, Conditional> by_page;
    for (const Rule& rule : rules()) {
      for (const Condition& condition : kConditions) {
        if (!rule.is_constraint && rule.id.substr(rule.id.rfind('.') + 1) == condition.rule)
          by_page.emplace(rule.page, Conditional{rule.id, &condition});
      }
    }
    return by_page;
  }();
  return table;
}

}  // namespace

std::vector<std::string> rules_reached(const Trial& trial, const Edges& edges, bool with_general) {
  if (trial.refusal) return {trial.refusal->rule()};
  std::set<std::string_view> ids;
  for (const Step& step : trial.steps) {
    const Edges own = trial.steps.size() > 1 ? edges_of({{step}}) : Edges();
    const auto [first, last] = rules_by_page().equal_range(row_of(step.op).page);
    for (auto entry = first; entry != last; ++entry) {
      const auto& [id, condition] = entry->second;
      const bool holds = condition->edge.empty()
                             ? with_general
                             : (trial.steps.size() > 1 ? own : edges).contains(condition->edge);
      if (holds && condition->reading.value_or(trial.semantics) == trial.semantics) ids.insert(id);
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace optruth::fuzz
