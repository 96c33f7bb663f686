#include "conformance/reports/merged_checks.h"

#include <algorithm>
#include <map>

namespace optruth {
namespace {

template <class Enum>
std::optional<Enum> word_at(const Json& object, const char* key) {
  const Json word = object.value(key, Json());
  if (word.is_null()) return std::nullopt;
  return parse_name<Enum>(key, word.get<std::string>());
}

// The first release had just the two flags.
Status status_of(const Json& entry, Verdict verdict) {
  if (const std::optional<Status> status = word_at<Status>(entry, "status")) return *status;
  if (entry.at("known_failure").get<bool>()) return Status::expected;
  if (!entry.at("fails_the_run").get<bool>()) return Status::fine;
  return verdict == Verdict::pass ? Status::unexpected_pass : Status::unexpected;
}

CaseResult read_result(const Json& entry, Merged& merged) {
  using Names = std::set<std::string>;
  Case& test = merged.add_case(entry.at("name"), {entry.at("file"), entry.at("line")},
                               entry.at("op").get<std::string>());
  entry.at("rules").get_to(test.rules);
  const auto verdict = parse_name<Verdict>("verdict", entry.at("verdict").get<std::string>());
  const std::string detail = entry.at("detail");
  const Fault unnamed =
      verdict == Verdict::fail && detail.starts_with("result ") ? Fault::wrong_values : Fault::none;
  return {.test = &test,
          .outcome = {.verdict = verdict,
                      .detail = detail,
                      .grade = word_at<Grade>(entry, "grade"),
                      .bad_input = entry.value("bad_input", false),
                      .declined = entry.value("declined", verdict == Verdict::unsupported),
                      .interpreted = entry.value("interpreted", Names()),
                      .fault = word_at<Fault>(entry, "fault").value_or(unnamed),
                      .left_out = entry.value("left_out", Names()),
                      .expects_another_result = entry.value("expects_another_result", false)},
          .appraisal = {status_of(entry, verdict), entry.value("reason", "")},
          .explain = entry.value("explain", ""),
          .input_elements = entry.value("input_elements", std::int64_t{0}),
          .stored_detail = detail};
}

// Each shard reads the whole suite, and so reports the same of it.
void add_new(std::vector<std::string>& known, const Json& list) {
  for (std::string& text : list.get<std::vector<std::string>>()) {
    if (std::ranges::count(known, text) == 0) known.push_back(std::move(text));
  }
}

}  // namespace

Merged merge_checks(std::span<const StoredReport> reports) {
  Merged merged;
  Report& report = merged.report;
  report.backend = common_backend(reports);
  std::multimap<double, CaseResult> in_suite_order;
  std::map<std::string, const StoredReport*> sources;
  std::vector<std::string> input_errors;
  for (const StoredReport& stored : reports) {
    stored.read([&] {
      const double stride = static_cast<double>(stored.shards.count) /
                            static_cast<double>(stored.shards.indices.size());
      auto place = static_cast<double>(*stored.shards.indices.begin());
      for (const Json& entry : stored.json.at("cases").get_ref<const Json::array_t&>()) {
        CaseResult result = read_result(entry, merged);
        if (const auto [first, is_new] = sources.emplace(result.test->name, &stored); !is_new)
          fail(ErrorKind::malformed, "its case '{}' is in {} too", excerpt(first->first),
               first->second->file);
        in_suite_order.emplace(place, std::move(result));
        place += stored.shards.count == 1 ? 0 : stride;
      }
      add_new(input_errors, stored.json.value("input_errors", Json::array()));
      add_new(report.unmatched_expectations,
              stored.json.value("unmatched_expectations", Json::array()));
    });
  }
  for (auto& entry : in_suite_order) report.results.push_back(std::move(entry.second));
  for (const std::string& text : input_errors)
    report.input_errors.emplace_back(ErrorKind::malformed, text);
  const std::vector<Shards> runs = join_shards(reports, report);
  if (runs.size() == 1 && std::ssize(runs[0].indices) < runs[0].count) report.shards = runs[0];

  merged.json = report_json(report);
  merged.json["backend"] = reports.front().json["backend"];
  for (const std::string& text : input_errors) merged.news += text + "\n";
  for (const CaseResult& result : report.results) {
    if (result.outcome.bad_input) merged.news += describe(result);
  }
  merged.news += describe_news(report);
  merged.summary = summarize(report);
  merged.status = exit_status(report);
  return merged;
}

}  // namespace optruth
