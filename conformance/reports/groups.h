// Results that seem to have one cause, so that a fault is read once and not for each of its cases.
#pragma once

#include <functional>

#include "conformance/reports/report.h"

namespace optruth {

// They share an op, a rule, and the way that they went wrong.
struct ResultGroup {
  std::string op;
  std::string rule;  // Empty if they cite none.
  std::vector<const CaseResult*> results{};
};

// In the order of the suite. Each starts with its smallest case, which is the easiest to follow.
std::vector<ResultGroup> grouped(const Report& report,
                                 const std::function<bool(const CaseResult&)>& is_wanted);

// "3 cases of scatter, rule scatter.order"
std::string title_of(const ResultGroup& group);
// The first case in full, the names of the others, and the command that explains it.
std::string describe(const ResultGroup& group);
// A line for each group.
std::string tabulate(const std::vector<ResultGroup>& groups);

// In quotes, if a shell needs them.
std::string for_shell(const std::string& word);
// To be typed into a shell. Empty where it would have nothing to show.
std::string explain_command(const Case& test, const Outcome& outcome);

}  // namespace optruth
