// The known failures of one back end.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/coverage.h"
#include "conformance/runner/runner.h"

namespace optruth {

struct Expectation {
  std::vector<std::string> cases;  // Globs.
  std::set<Verdict> verdicts;
  std::string reason{};
  bool flaky = false;  // A pass is no surprise either.
};

struct Expectations {
  std::vector<Expectation> entries{};
  Coverage coverage{};
};

// Throws `malformed`.
Expectations read_expectations(const std::filesystem::path& path);
std::string to_yaml(const Expectations& expectations);

// The globs that match none of these names.
std::vector<std::string> unmatched_globs(const Expectations& expectations,
                                         const std::set<std::string>& names);

// What a run makes of a case's verdict. A case is `lost` if it passed before, and is not checked
// now.
enum class Status : std::uint8_t { fine, expected, unexpected, unexpected_pass, lost };
template <>
inline constexpr auto kNames<Status> =
    std::to_array<std::string_view>({"fine", "expected", "unexpected", "unexpected_pass", "lost"});

struct Appraisal {
  Status status = Status::fine;
  std::string reason{};  // Of the expectation that was met, or missed.
};

struct Policy {
  std::set<Verdict> fail_on = {Verdict::fail, Verdict::error, Verdict::crash, Verdict::timeout};
  Expectations expectations{};

  // The entry that excuses this verdict, or null.
  const Expectation* excuse(const std::string& name, Verdict verdict) const;
  Appraisal appraise(const std::string& name, Verdict verdict) const;
};

}  // namespace optruth
