// The known failures of one back end.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "conformance/runner/runner.h"

namespace optruth {

struct Expectation {
  std::vector<std::string> cases;  // Globs.
  std::set<Verdict> verdicts;
  std::string reason{};
  bool flaky = false;  // A pass is no surprise either.
};
using Expectations = std::vector<Expectation>;

// Throws `malformed`.
Expectations read_expectations(const std::filesystem::path& path);
std::string to_yaml(const Expectations& expectations);

// What a run makes of a case's verdict.
enum class Status : std::uint8_t { fine, expected, unexpected, unexpected_pass };

struct Appraisal {
  Status status = Status::fine;
  std::string reason{};  // Of the expectation that was met, or missed.
};

struct Policy {
  std::set<Verdict> fail_on = {Verdict::fail, Verdict::error, Verdict::crash, Verdict::timeout};
  Expectations expectations{};

  Appraisal appraise(const std::string& name, Verdict verdict) const;
};

struct NamedOutcome {
  const std::string& name;
  const Outcome* outcome;  // Null if the case did not run.
};

// The expectations under which these outcomes are no surprise. It keeps the reasons that still
// hold, and the entries for cases that did not run.
Expectations updated(const Policy& policy, std::span<const NamedOutcome> outcomes);

}  // namespace optruth
