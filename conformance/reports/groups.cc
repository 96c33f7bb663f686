#include "conformance/reports/groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "conformance/format/printable.h"
#include "conformance/format/suite.h"
#include "conformance/runner/gist.h"

namespace optruth {
namespace {

using Results = std::vector<const CaseResult*>;
using RuleCounts = std::map<std::string, std::int64_t>;

// The rule that most of the cases cite, and that the fewest other cases of the op do.
std::string most_telling_rule(const Results& results, const RuleCounts& of_all) {
  RuleCounts counts;
  for (const CaseResult* result : results) {
    for (const std::string& rule : result->test->rules) ++counts[rule];
  }
  if (counts.empty()) return {};
  return std::ranges::max_element(
             counts, {},
             [&](const auto& entry) {
               return static_cast<double>(entry.second * entry.second) /
                      static_cast<double>(std::max(of_all.at(entry.first), entry.second));
             })
      ->first;
}

std::string other_names(const Results& results) {
  constexpr std::size_t kMostNames = 12;
  constexpr std::size_t kLine = 100;
  std::string text;
  std::string line = "  Also:";
  for (std::size_t i = 1; i < results.size() && i <= kMostNames + 1; ++i) {
    const std::string name =
        i <= kMostNames ? results[i]->test->name + (i + 1 < results.size() ? "," : "")
                        : fmt::format("and {} more, which --verbose shows", results.size() - i);
    if (i > 1 && line.size() + name.size() >= kLine) text += std::exchange(line, "   ") + "\n";
    line += " " + name;
  }
  return results.size() > 1 ? text + line + "\n" : "";
}

}  // namespace

std::vector<ResultGroup> grouped(const Report& report,
                                 const std::function<bool(const CaseResult&)>& is_wanted) {
  std::map<std::string_view, RuleCounts> cited;
  std::map<std::tuple<std::string_view, Status, Verdict, Fault, std::string>, Results> alike;
  for (const CaseResult& result : report.results) {
    const Outcome& outcome = result.outcome;
    const std::string_view op = op_of(*result.test);
    for (const std::string& rule : result.test->rules)
      cited[op][rule] += outcome.verdict == Verdict::unsupported ? 0 : 1;
    if (!is_wanted(result)) continue;
    const std::string& reason = result.appraisal.reason;
    alike[{op, result.appraisal.status, outcome.verdict, outcome.fault,
           reason.empty() ? gist_of(outcome) : reason}]
        .push_back(&result);
  }
  std::vector<ResultGroup> groups;
  for (auto& [key, rest] : alike) {
    const std::string_view op = std::get<0>(key);
    // Where the back end gave no answer, or a right one, the rules are not the cause.
    const Verdict verdict = std::get<Verdict>(key);
    const bool goes_by_rule = verdict != Verdict::unsupported && verdict != Verdict::pass;
    while (!rest.empty()) {
      ResultGroup& group = groups.emplace_back(
          ResultGroup{std::string(op), goes_by_rule ? most_telling_rule(rest, cited[op]) : ""});
      std::erase_if(rest, [&](const CaseResult* result) {
        const bool belongs =
            group.rule.empty() || std::ranges::count(result->test->rules, group.rule) > 0;
        if (belongs) group.results.push_back(result);
        return belongs;
      });
    }
  }
  std::ranges::sort(groups, {}, [](const ResultGroup& group) { return group.results[0]; });
  for (ResultGroup& group : groups)
    std::ranges::stable_sort(group.results, {}, &CaseResult::input_elements);
  return groups;
}

std::string title_of(const ResultGroup& group) {
  return fmt::format("{} case{} of {}{}{}", group.results.size(),
                     group.results.size() == 1 ? "" : "s", group.op,
                     group.rule.empty() ? "" : ", rule ", group.rule);
}

std::string describe(const ResultGroup& group) {
  const CaseResult& first = *group.results[0];
  std::string text = describe(first, group.rule) + other_names(group.results);
  if (!first.explain.empty()) text += fmt::format("  To see why: {}\n", first.explain);
  return printable(text);
}

std::string tabulate(const std::vector<ResultGroup>& groups) {
  std::string text;
  for (const ResultGroup& group : groups)
    text += fmt::format("  {:<11} {}\n", label_of(*group.results[0]), title_of(group));
  return printable(text);
}

std::string for_shell(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+./,@:=").find(c) != std::string_view::npos;
  });
  return is_plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

std::string explain_command(const Case& test, const Outcome& outcome) {
  if (outcome.bad_input ||
      (outcome.verdict != Verdict::fail && outcome.verdict != Verdict::undecided))
    return {};
  const std::string& file = test.location.file;
  const bool is_bundled = file.starts_with(bundled("cases").string() + "/");
  std::string glob = glob_for(test.name);
  std::ranges::replace_if(glob, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  std::string command = "optruth explain ";
  if (!is_bundled) command += for_shell((file.starts_with('-') ? "./" : "") + file) + " --filter=";
  command += for_shell(glob);
  for (std::size_t i = 0; outcome.mismatch && i < outcome.mismatch->blamed.size(); ++i) {
    const Dims& blamed = outcome.mismatch->blamed[i];
    if (blamed.empty()) continue;
    if (i > 0) command += fmt::format(" --result {}", i);
    const Dims index = index_of(blamed[0], outcome.mismatch->expected[i].dims());
    if (!index.empty()) command += fmt::format(" --at {}", fmt::join(index, ","));
    break;
  }
  return command;
}

}  // namespace optruth
