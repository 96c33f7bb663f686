// JSON reports that are read back, and what joining those of checks and of campaigns shares.
#pragma once

#include <functional>

#include "conformance/reports/json.h"

namespace optruth {

struct StoredReport {
  std::string file;
  Json json;
  Shards shards{};

  bool is_of_campaign() const { return json.contains("findings"); }
  // Runs `work`, and turns what it finds amiss in the JSON into an error that names the file.
  void read(const std::function<void()>& work) const;
};

// `values` counts those of all the reports so far. Throws `malformed` or `limit`.
StoredReport parse_report(std::string file, std::string_view text, std::int64_t& values);

struct Merged {
  std::vector<std::unique_ptr<Case>> cases;  // The report points into these.
  Report report;                             // Of a campaign, it has a case for each finding.
  Json json;
  std::string news;
  std::string summary;
  int status = 0;

  // A case that stands for its name in the report, and cannot be run.
  Case& add_case(std::string name, Location location, std::string_view op);
};

// Throws `malformed` unless they are all of one kind and of one back end, which it returns.
Declarations common_backend(std::span<const StoredReport> reports);
// The shards that the reports hold of each run. It notes in `merged` those that are missing.
std::vector<Shards> join_shards(std::span<const StoredReport> reports, Report& merged);
void add_to_cut_short(Report& report, const std::string& why);

}  // namespace optruth
