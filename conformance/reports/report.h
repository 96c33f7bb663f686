// The outcomes of a run, for people and for programs.
#pragma once

#include <string>
#include <vector>

#include "conformance/reports/evidence.h"
#include "conformance/runner/expectations.h"

namespace optruth {

struct CaseResult {
  const Case* test;
  Outcome outcome;
  Appraisal appraisal{};
  double seconds = 0;
  Evidence evidence{};    // Only for the HTML page.
  std::string explain{};  // The command that explains the first wrong element.
  std::int64_t input_elements = 0;
  std::optional<std::string> stored_detail{};  // Of a result that was read from a report.

  bool is_surprise() const { return appraisal.status >= Status::unexpected; }
};

// Which shares of a run a report holds.
struct Shards {
  std::int64_t count = 1;
  std::set<std::int64_t> indices = {0};
  std::string run{};  // The same for the shards of one run.
};

struct Report {
  Declarations backend;
  std::vector<CaseResult> results{};
  std::vector<Error> input_errors{};
  std::string cut_short{};  // Why some cases did not run.
  std::vector<std::string> unmatched_expectations{};
  Shards shards{};

  std::int64_t count(Verdict verdict) const;
  std::int64_t count(Grade grade) const;
  std::int64_t count(Status status) const;
};

// The op that a case is about: its own, or the one that its name starts with; else "program".
std::string_view op_of(const Case& test);

// What went wrong, or what the interpreter ran in the back end's place.
std::string detail_of(const CaseResult& result);
// Such as "FAIL" or "UNEXPECTED PASS".
std::string label_of(const CaseResult& result);
// The case, its rules or just the given one, and what went wrong.
std::string describe(const CaseResult& result, const std::string& only_rule = {});
// Whether it is printed without --verbose.
bool is_news(const CaseResult& result);
// All of those, in groups.
std::string describe_news(const Report& report);
// Empty if there are none.
std::string warn_of_undecided(std::int64_t cases);
std::string summarize(const Report& report);

std::string to_json(const Report& report);
std::string to_junit(const Report& report);
std::string to_html(const Report& report, const std::string& summary);

// 0, nothing wrong; 1, a surprise; 2, bad input, a run cut short, or no case got a result.
int exit_status(const Report& report);

}  // namespace optruth
