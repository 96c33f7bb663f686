#include "conformance/reports/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "conformance/format/printable.h"
#include "conformance/reports/groups.h"
#include "spec/registry/rules.h"

namespace optruth {
namespace {

std::string describe_interpreted(const Report& report) {
  std::set<std::string> ops;
  std::int64_t cases = 0;
  for (const CaseResult& result : report.results) {
    ops.insert(result.outcome.interpreted.begin(), result.outcome.interpreted.end());
    cases += result.outcome.interpreted.empty() ? 0 : 1;
  }
  if (cases == 0) return {};
  return fmt::format("In {} case{} the interpreter ran what has no fast path: {}.\n", cases,
                     cases == 1 ? "" : "s", fmt::join(ops, ", "));
}

std::string describe_left_out(const Report& report) {
  std::set<std::string> ops;
  std::int64_t cases = 0;
  for (const CaseResult& result : report.results) {
    ops.insert(result.outcome.left_out.begin(), result.outcome.left_out.end());
    cases += result.outcome.left_out.empty() ? 0 : 1;
  }
  if (cases == 0) return {};
  return printable(fmt::format("Left out of {} case{}, since no result needs it: {}.\n", cases,
                               cases == 1 ? "" : "s", fmt::join(ops, ", ")));
}

constexpr std::string_view kAnotherResult =
    "an assertion misses the canonical result, but what it expects is legal too";

std::string describe_other_expectations(const Report& report) {
  const auto cases = std::ranges::count_if(
      report.results, [](const CaseResult& r) { return r.outcome.expects_another_result; });
  return cases == 0
             ? ""
             : fmt::format("In {} case{} {}.\n", cases, cases == 1 ? "" : "s", kAnotherResult);
}

std::string describe_unmatched(std::span<const std::string> globs) {
  constexpr std::size_t kMostShown = 10;
  if (globs.empty()) return {};
  const std::size_t shown = std::min(globs.size(), kMostShown);
  return fmt::format("Warning: {} no case: {}{}.\n",
                     globs.size() == 1 ? "an expectation matches"
                                       : fmt::format("{} expectations match", globs.size()),
                     fmt::join(globs.first(shown), ", "), shown < globs.size() ? ", and more" : "");
}

}  // namespace

std::int64_t Report::count(Verdict verdict) const {
  return std::ranges::count(results, verdict,
                            [](const CaseResult& r) { return r.outcome.verdict; });
}

std::int64_t Report::count(Grade grade) const {
  return std::ranges::count_if(results,
                               [&](const CaseResult& r) { return r.outcome.grade == grade; });
}

std::int64_t Report::count(Status status) const {
  return std::ranges::count(results, status,
                            [](const CaseResult& r) { return r.appraisal.status; });
}

std::string_view op_of(const Case& test) {
  if (const auto* op = std::get_if<AnyOp>(&test.subject)) return op->name();
  const std::string_view folder = std::string_view(test.name).substr(0, test.name.find('/'));
  return std::ranges::count(op_names(), folder) > 0 ? folder : "program";
}

std::string detail_of(const CaseResult& result) {
  const Outcome& outcome = result.outcome;
  if (result.stored_detail) return *result.stored_detail;
  if (result.appraisal.status == Status::lost)
    return "the expectations record that it passed, but it is no longer checked: " + outcome.detail;
  if (result.appraisal.status == Status::unexpected_pass) {
    return "it passes, but is listed in the expectations: " + result.appraisal.reason;
  }
  std::string detail = outcome.detail;
  if (detail.empty() && !outcome.interpreted.empty())
    detail = fmt::format("the interpreter ran: {}", fmt::join(outcome.interpreted, ", "));
  if (!outcome.left_out.empty()) {
    detail += fmt::format("{}left out, since no result needs it: {}", detail.empty() ? "" : "\n",
                          fmt::join(outcome.left_out, ", "));
  }
  if (outcome.expects_another_result)
    detail += fmt::format("{}{}", detail.empty() ? "" : "\n", kAnotherResult);
  return detail;
}

std::string label_of(const CaseResult& result) {
  if (result.appraisal.status == Status::unexpected_pass) return "UNEXPECTED PASS";
  std::string verdict(name_of(result.outcome.verdict));
  std::ranges::transform(verdict, verdict.begin(), ::toupper);
  return result.appraisal.status == Status::lost ? "NOW " + verdict : verdict;
}

std::string describe(const CaseResult& result, const std::string& only_rule) {
  const Case& test = *result.test;
  std::string text = fmt::format("{} {} ({}:{})\n", label_of(result), test.name, test.location.file,
                                 test.location.line);
  const bool is_answered = result.outcome.verdict != Verdict::unsupported;
  for (const std::string& id : test.rules) {
    if (!is_answered || (!only_rule.empty() && id != only_rule)) continue;
    const Rule* rule = find_rule(id);
    text +=
        rule == nullptr ? fmt::format("  [{}]\n", id) : fmt::format("  [{}] {}\n", id, rule->text);
  }
  return printable(text + indented(detail_of(result)));
}

bool is_news(const CaseResult& result) {
  const Outcome& outcome = result.outcome;
  const bool is_routine = outcome.declined || result.appraisal.status == Status::expected;
  return result.is_surprise() || (outcome.verdict != Verdict::pass && !is_routine);
}

std::string describe_news(const Report& report) {
  const std::vector<ResultGroup> groups = grouped(report, [](const CaseResult& result) {
    return is_news(result) && !result.outcome.bad_input;
  });
  std::string text;
  for (const ResultGroup& group : groups) text += describe(group) + "\n";
  if (groups.size() > 1 || (groups.size() == 1 && groups[0].results.size() > 1))
    text += "By op and rule:\n" + tabulate(groups);
  return text;
}

std::string warn_of_undecided(std::int64_t cases) {
  if (cases == 0) return {};
  return fmt::format(
      "Warning: {} not checked, since the judge could not decide {}. The back end may be wrong "
      "there.\n",
      cases == 1 ? "1 case was" : fmt::format("{} cases were", cases), cases == 1 ? "it" : "them");
}

std::string summarize(const Report& report) {
  std::string text = describe_interpreted(report) + describe_left_out(report) +
                     describe_other_expectations(report);
  if (!report.input_errors.empty()) {
    text += fmt::format("Cases or files that could not be read: {}.\n", report.input_errors.size());
  }
  if (!report.cut_short.empty())
    text += fmt::format("The run was cut short: {}\n", report.cut_short);
  if (report.count(Grade::exact) < report.count(Verdict::pass)) {
    text += fmt::format("Grades: {} exact, {} legal, {} bounded.\n", report.count(Grade::exact),
                        report.count(Grade::legal), report.count(Grade::bounded));
  }
  if (report.count(Status::expected) + report.count(Status::unexpected_pass) > 0) {
    text += fmt::format("Expectations: {} met, {} unexpected failures, {} unexpected passes.\n",
                        report.count(Status::expected), report.count(Status::unexpected),
                        report.count(Status::unexpected_pass));
  }
  text += describe_unmatched(report.unmatched_expectations);
  if (const std::int64_t lost = report.count(Status::lost); lost > 0) {
    text += fmt::format(
        "Coverage was lost: {} that passed {} no longer checked. If that is meant, "
        "--write-expectations accepts it.\n",
        lost == 1 ? "1 case" : fmt::format("{} cases", lost), lost == 1 ? "is" : "are");
  }
  text += fmt::format("{}: {} passed, {} failed", report.backend.name, report.count(Verdict::pass),
                      report.count(Verdict::fail));
  for (const Verdict verdict : {Verdict::undecided, Verdict::unsupported, Verdict::error,
                                Verdict::crash, Verdict::timeout}) {
    if (report.count(verdict) > 0)
      text += fmt::format(", {} {}", report.count(verdict), name_of(verdict));
  }
  return printable(text) + "\n" + warn_of_undecided(report.count(Verdict::undecided));
}

int exit_status(const Report& report) {
  const auto is_bad_input = [](const CaseResult& result) { return result.outcome.bad_input; };
  if (!report.input_errors.empty() || !report.cut_short.empty() ||
      std::ranges::any_of(report.results, is_bad_input))
    return 2;
  if (std::ranges::any_of(report.results, &CaseResult::is_surprise)) return 1;
  return report.count(Verdict::unsupported) < std::ssize(report.results) ? 0 : 2;
}

}  // namespace optruth
