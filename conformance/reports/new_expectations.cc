#include "conformance/reports/new_expectations.h"

#include <algorithm>

#include "conformance/format/printable.h"
#include "conformance/format/suite.h"
#include "conformance/reports/groups.h"
#include "spec/registry/rules.h"

namespace optruth {
namespace {

// Null for a case that did not run.
using OutcomesByName = std::map<std::string, const Outcome*>;

// A glob that covers a case which now does something else gives way to the names that still hold.
std::vector<std::string> globs_that_hold(const Expectation& entry, const OutcomesByName& outcomes) {
  std::vector<std::string> globs;
  for (const std::string& glob : entry.cases) {
    std::vector<std::string> holding;
    bool some_passed = false;
    bool some_differ = false;
    for (const auto& [name, outcome] : outcomes) {
      if (!matches_any(name, {&glob, 1})) continue;
      const bool holds = outcome == nullptr || entry.verdicts.contains(outcome->verdict);
      if (holds) holding.push_back(glob_for(name));
      some_differ |= !holds;
      some_passed |= !holds && outcome->verdict == Verdict::pass;
    }
    const bool is_stale = !entry.flaky && (some_passed || (some_differ && holding.empty()));
    if (!is_stale) holding = {glob};
    globs.insert(globs.end(), holding.begin(), holding.end());
  }
  return globs;
}

// It does not depend on which of the cases ran, where it can help it, so that shards agree.
std::string reason_for(const ResultGroup& group) {
  constexpr auto kDeeds = std::to_array<std::string_view>(
      {"", "gives wrong values", "gives results of the wrong shape or type",
       "is far less accurate than a plain evaluation", "accepts what it must reject"});
  const Outcome& first = group.results[0]->outcome;
  const std::string line = first.detail.substr(0, first.detail.find('\n'));
  const auto fault = static_cast<std::size_t>(first.fault);
  const std::string deed = first.verdict == Verdict::crash     ? "crashes"
                           : first.verdict == Verdict::timeout ? "gives no reply in time"
                           : fault > 0 && fault < kDeeds.size()
                               ? std::string(kDeeds[fault])
                               : fmt::format("ends in \"{}\"", line);
  const Rule* rule = find_rule(group.rule);
  if (rule == nullptr) return printable(fmt::format("{} {}.", group.op, deed));
  return printable(
      fmt::format("{} {}, under the rule {}: {}", group.op, deed, group.rule, rule->text));
}

void add_case(std::vector<Expectation>& entries, const std::string& name, Expectation like) {
  like.cases.clear();
  const auto same = std::ranges::find_if(entries, [&](const Expectation& entry) {
    return entry.verdicts == like.verdicts && entry.reason == like.reason &&
           entry.flaky == like.flaky;
  });
  std::vector<std::string>& cases =
      (same == entries.end() ? entries.emplace_back(like) : *same).cases;
  cases.insert(std::ranges::find_if(cases, [&](const std::string& other) { return other > name; }),
               glob_for(name));
}

// Removing comes last: should two names have one mark, it is better lost than wrongly kept.
void update_coverage(Coverage& coverage, const Report& report) {
  for (const CaseResult& result : report.results) {
    if (result.outcome.verdict == Verdict::pass) coverage.add(result.test->name);
  }
  for (const CaseResult& result : report.results) {
    if (result.outcome.verdict != Verdict::pass && !result.outcome.bad_input)
      coverage.remove(result.test->name);
  }
}

}  // namespace

Expectations updated(const Expectations& previous, const Policy& judged_by, const Report& report,
                     const std::set<std::string>& names) {
  OutcomesByName outcomes;
  for (const std::string& name : names) outcomes[name] = nullptr;
  for (const CaseResult& result : report.results) outcomes[result.test->name] = &result.outcome;
  Policy kept{judged_by.fail_on, {{}, previous.coverage}};
  std::vector<Expectation>& entries = kept.expectations.entries;
  for (Expectation entry : previous.entries) {
    entry.cases = globs_that_hold(entry, outcomes);
    if (!entry.cases.empty()) entries.push_back(std::move(entry));
  }
  update_coverage(kept.expectations.coverage, report);
  const auto is_unlisted = [&](const CaseResult& result) {
    return !result.outcome.bad_input &&
           kept.appraise(result.test->name, result.outcome.verdict).status == Status::unexpected;
  };
  for (const ResultGroup& group : grouped(report, is_unlisted)) {
    for (const CaseResult* result : group.results) {
      const Expectation* known = judged_by.excuse(result->test->name, result->outcome.verdict);
      add_case(entries, result->test->name,
               known != nullptr ? *known
                                : Expectation{{}, {result->outcome.verdict}, reason_for(group)});
    }
  }
  return std::move(kept.expectations);
}

}  // namespace optruth
