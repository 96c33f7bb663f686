// What a campaign has done, or several together, for people and for programs.
#pragma once

#include "conformance/reports/report.h"
#include "fuzz/campaign/findings.h"

namespace optruth::fuzz {

// A feature or a rule counts where the back end answered.
struct Tally {
  using Counts = std::map<std::string, std::int64_t, std::less<>>;  // By their names in the table.

  std::int64_t cases = 0;
  std::int64_t reruns = 0;  // Those of the cases that were an earlier one with other inputs.
  std::map<Verdict, std::int64_t> verdicts;
  std::map<Grade, std::int64_t> grades;
  std::map<std::string_view, Rate> ops;  // Tried, and answered.
  Counts features;
  Counts rules;

  std::int64_t count(Verdict verdict) const {
    return verdicts.contains(verdict) ? verdicts.at(verdict) : 0;
  }
  std::int64_t count(Grade grade) const { return grades.contains(grade) ? grades.at(grade) : 0; }
};

struct CampaignRecord {
  Declarations backend;
  std::vector<std::uint64_t> seeds{};
  Shards shards{};
  Tally tally{};
  std::vector<Finding> findings{};
  std::vector<Finding> known{};
  std::vector<std::string> known_left_out{};
  std::string cut_short{};
};

// The table of ops, features and rules, and the findings.
std::string summarize(const CampaignRecord& record);
std::string describe(const Finding& finding);
std::string to_json(const CampaignRecord& record);
// 0, nothing new was found; 1, a finding; 2, no case got a result, or some did not run.
int exit_status(const CampaignRecord& record);

}  // namespace optruth::fuzz
