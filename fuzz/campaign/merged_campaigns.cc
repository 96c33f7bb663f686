#include "fuzz/campaign/merged_campaigns.h"

#include <algorithm>

#include "conformance/reports/groups.h"
#include "conformance/runner/gist.h"
#include "fuzz/campaign/likeness.h"
#include "fuzz/campaign/record.h"

namespace optruth::fuzz {
namespace {

// Counts that no campaign reaches, and whose sums cannot overflow.
std::int64_t read_count(const Json& number) {
  constexpr std::int64_t kMost = std::int64_t{1} << 40;
  const auto count = number.get<std::int64_t>();
  if (count < 0 || count > kMost) fail(ErrorKind::malformed, "{} is no count of cases", count);
  return count;
}

Finding read_finding(const Json& entry) {
  const Outcome outcome{
      .verdict = parse_name<Verdict>("verdict", entry.at("verdict").get<std::string>()),
      .detail = entry.at("detail"),
      .fault = parse_name<Fault>("fault", entry.value("fault", "none"))};
  const std::string op = entry.at("op");
  // The first release recorded no features, so just the same message shows the same fault.
  const bool has_features = entry.contains("features");
  return {
      .op = op,
      .group = parse_ops(entry.value("grouped_under", op)),
      .verdict = outcome.verdict,
      .symptom = {outcome.verdict, outcome.fault, has_features ? gist_of(outcome) : outcome.detail},
      .detail = outcome.detail,
      .signature = parse_features(entry.value("features", "")),
      .first_seen_at = entry.at("first_seen_at"),
      .count = read_count(entry.at("count")),
      .file = entry.at("file").get<std::string>(),
      .duplicates = entry.value("duplicates", std::vector<std::string>())};
}

// One campaign has told its own findings apart, so they are compared just with those of others.
void join_findings(std::vector<Finding>& all, const Json& list) {
  const std::size_t others = all.size();
  for (const Json& entry : list.get_ref<const Json::array_t&>()) {
    Finding finding = read_finding(entry);
    const std::span earlier = std::span(all).first(others);
    const auto same = std::ranges::find_if(
        earlier, [&](const Finding& known) { return is_same_fault(known, finding); });
    if (same == earlier.end()) {
      all.push_back(std::move(finding));
      continue;
    }
    const auto simplicity = [](const Finding& each) {
      return std::pair(each.signature.size(), each.first_seen_at);
    };
    if (simplicity(finding) < simplicity(*same)) std::swap(finding, *same);
    same->count += finding.count;
    same->duplicates.push_back(finding.file.string());
    std::ranges::copy(finding.duplicates, std::back_inserter(same->duplicates));
  }
}

void join_known(CampaignRecord& record, const Json& report) {
  for (const Json& entry : report.value("known", Json::array())) {
    const Finding finding = read_finding(entry);
    const auto same = std::ranges::find(record.known, finding.file, &Finding::file);
    if (same == record.known.end()) {
      record.known.push_back(finding);
    } else {
      same->count += finding.count;
    }
  }
  for (const std::string& why : report.value("known_left_out", std::vector<std::string>())) {
    if (std::ranges::count(record.known_left_out, why) == 0) record.known_left_out.push_back(why);
  }
}

void add_counts(Tally& tally, const Json& report) {
  tally.cases += read_count(report.at("cases_run"));
  tally.reruns += read_count(report.value("reruns", Json(0)));
  const auto count_of = [&](std::string_view name) {
    return read_count(report.at("summary").value(std::string(name), Json(0)));
  };
  for (std::size_t i = 0; i < kNames<Verdict>.size(); ++i)
    tally.verdicts[static_cast<Verdict>(i)] += count_of(kNames<Verdict>[i]);
  for (std::size_t i = 0; i < kNames<Grade>.size(); ++i)
    tally.grades[static_cast<Grade>(i)] += count_of(kNames<Grade>[i]);
  const Json ops = report.value("ops", Json::object());
  for (const auto& entry : ops.items()) {
    Rate& rate = tally.ops[parse_ops(entry.key()).front()->name];
    rate.tried += read_count(entry.value().at("tried"));
    rate.hit += read_count(entry.value().at("answered"));
  }
}

// JUnit and the page show cases, so each finding stands as one, and so do all the passes.
void add_as_cases(const CampaignRecord& record, Merged& merged) {
  const auto add = [&](const Finding& finding, Status status) {
    const std::string file = finding.file.string();
    const OpDefinition& op = *finding.group.back();
    const Case& test = merged.add_case(file, {file, 1}, op.name);
    std::string detail = fmt::format("{}\nIt was met {} times", finding.detail, finding.count);
    if (!finding.signature.empty()) detail += ", and needs: " + to_string(finding.signature);
    merged.report.results.push_back(
        {.test = &test,
         .outcome = {.verdict = finding.verdict,
                     .detail = detail + ".",
                     .fault = finding.symptom.fault},
         .appraisal = {status, status == Status::expected ? "a known fault" : ""},
         .explain = finding.verdict == Verdict::fail ? "optruth explain " + for_shell(file) : ""});
  };
  for (const Finding& finding : record.findings) add(finding, Status::unexpected);
  for (const Finding& finding : record.known) add(finding, Status::expected);
  if (const std::int64_t passed = record.tally.count(Verdict::pass); passed > 0)
    merged.report.results.push_back(
        {&merged.add_case(fmt::format("{} generated cases", passed), {}, ""), {}});
}

}  // namespace

Merged merge_campaigns(std::span<const StoredReport> reports) {
  Merged merged;
  CampaignRecord record{merged.report.backend = common_backend(reports)};
  std::map<std::tuple<std::string, std::int64_t, std::int64_t>, std::string> sources;
  for (const StoredReport& stored : reports) {
    stored.read([&] {
      const Json& json = stored.json;
      const std::uint64_t seed = json.at("seed");
      for (const std::int64_t index : stored.shards.indices) {
        const auto [first, is_new] =
            sources.emplace(std::tuple(stored.shards.run, stored.shards.count, index), stored.file);
        if (!is_new && stored.shards.count > 1)
          fail(ErrorKind::malformed, "its shard {}/{} is in {} too", index, stored.shards.count,
               first->second);
      }
      record.seeds.push_back(seed);
      std::ranges::copy(json.value("seeds", std::vector<std::uint64_t>()),
                        std::back_inserter(record.seeds));
      add_counts(record.tally, json);
      join_findings(record.findings, json.at("findings"));
      join_known(record, json);
    });
  }
  std::ranges::sort(record.seeds);
  record.seeds.erase(std::ranges::unique(record.seeds).begin(), record.seeds.end());
  std::ranges::stable_sort(record.findings, {}, &Finding::first_seen_at);
  if (const std::vector<Shards> runs = join_shards(reports, merged.report); runs.size() == 1)
    record.shards = runs[0];
  record.cut_short = merged.report.cut_short;

  add_as_cases(record, merged);
  merged.json = Json::parse(to_json(record));
  merged.json["backend"] = reports.front().json["backend"];
  for (const Finding& finding : record.findings) merged.news += describe(finding);
  if (!merged.news.empty()) merged.news += "\n";
  merged.summary = summarize(record);
  merged.status = exit_status(record);
  return merged;
}

}  // namespace optruth::fuzz
