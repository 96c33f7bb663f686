// JSON reports that are read back, and what joining those of checks and of campaigns shares.
#pragma once

#include <deque>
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
  Merged() = default;
  Merged(Merged&&) = default;
  Merged& operator=(Merged&&) = default;
  Merged(const Merged&) = delete;
  Merged& operator=(const Merged&) = delete;
  ~Merged() = default;

  std::deque<Case> cases;  // The report points into these.
  Report report;           // Of a campaign, it has a case for each finding.
  Json json;
  std::string news;
  std::string summary;
  int status = 0;
};

// Throws `malformed` unless they are all of one kind and of one back end, which it returns.
Declarations common_backend(std::span<const StoredReport> reports);
// Notes in `merged` the shards that the reports hold together, and those that are missing.
void join_shards(std::span<const StoredReport* const> reports, Report& merged);
void add_to_cut_short(Report& report, const std::string& why);
// A case that stands for its name in a report, and cannot be run.
Case named_case(std::string name, Location location, std::string_view op);

}  // namespace optruth
