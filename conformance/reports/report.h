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
  Evidence evidence{};  // Only for the HTML page.

  bool is_surprise() const { return appraisal.status >= Status::unexpected; }
};

struct Report {
  Declarations backend;
  std::vector<CaseResult> results{};
  std::vector<Error> input_errors{};
  std::string cut_short{};  // Why some cases did not run.

  std::int64_t count(Verdict verdict) const;
  std::int64_t count(Grade grade) const;
  std::int64_t count(Status status) const;
};

// The op that a case is about: its own, or the one that its name starts with; else "program".
std::string_view op_of(const Case& test);

// What went wrong, or what the interpreter ran in the back end's place.
std::string detail_of(const CaseResult& result);
// The case, its rules and what went wrong.
std::string describe(const CaseResult& result);
// Empty if there are none.
std::string warn_of_undecided(std::int64_t cases);
std::string summarize(const Report& report);

std::string to_json(const Report& report);
std::string to_junit(const Report& report);
std::string to_html(const Report& report);

// 0, nothing wrong; 1, a surprise; 2, bad input, a run cut short, or no case got a result.
int exit_status(const Report& report);

}  // namespace optruth
