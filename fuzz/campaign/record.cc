#include "fuzz/campaign/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "conformance/format/printable.h"
#include "conformance/reports/json.h"

namespace optruth::fuzz {
namespace {

// In columns that fill a line of 100 characters.
std::string table(std::string_view heading,
                  const std::vector<std::pair<std::string, std::string>>& rows) {
  constexpr std::size_t kLine = 100;
  if (rows.empty()) return {};
  std::size_t names = 0;
  std::size_t numbers = 0;
  for (const auto& [name, number] : rows) {
    names = std::max(names, name.size());
    numbers = std::max(numbers, number.size());
  }
  const std::size_t columns = std::max<std::size_t>(kLine / (names + numbers + 3), 1);
  const std::size_t height = (rows.size() + columns - 1) / columns;
  std::string text = fmt::format("{}:\n", heading);
  for (std::size_t line = 0; line < height; ++line) {
    for (std::size_t i = line; i < rows.size(); i += height)
      text += fmt::format("  {:>{}} {:<{}}", rows[i].second, numbers, rows[i].first, names);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text + '\n';
}

std::string table(std::string_view heading, const Tally::Counts& counts) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const auto& [name, count] : counts) rows.emplace_back(name, std::to_string(count));
  return table(heading, rows);
}

std::string table(std::string_view heading, std::span<const Finding> findings) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const Finding& finding : findings) {
    rows.emplace_back(fmt::format("{} {}", name_of(finding.verdict), finding.file.string()),
                      std::to_string(finding.count));
  }
  return table(heading, rows);
}

bool is_hardly_reached(const Rate& answered) {
  constexpr std::int64_t kFew = 10;
  return answered.tried >= kFew && answered.hit * (answered.hit < kFew ? 2 : 20) < answered.tried;
}

std::string warn_of_gaps(const Tally& tally) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> hardly;
  std::vector<std::string_view> never;
  for (const auto& [name, rate] : tally.ops) {
    if (is_hardly_reached(rate)) {
      hardly.push_back(fmt::format("{} ({} of {})", name, rate.hit, rate.tried));
    } else if (rate.hit == 0) {
      never.push_back(name);
    }
  }
  std::string text;
  if (!hardly.empty())
    text = fmt::format(
        "Warning: the back end answered so few cases that these ops were hardly reached: {}.\n",
        fmt::join(hardly, ", "));
  if (never.empty()) return text;
  const std::size_t named = std::min(never.size(), kMostNamed);
  return text + fmt::format("Warning: the campaign was too short to reach {}{}.\n",
                            fmt::join(std::span(never).first(named), ", "),
                            named < never.size()
                                ? fmt::format(" and {} more ops", never.size() - named)
                                : "");
}

Json findings_json(std::span<const Finding> findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"op", finding.op},
                    {"verdict", name_of(finding.verdict)},
                    {"file", finding.file.string()},
                    {"first_seen_at", finding.first_seen_at},
                    {"count", finding.count},
                    {"detail", finding.detail},
                    {"fault", name_of(finding.symptom.fault)},
                    {"grouped_under", names_of(finding.group)},
                    {"features", to_string(finding.signature)}});
    if (!finding.duplicates.empty()) list.back()["duplicates"] = finding.duplicates;
  }
  return list;
}

}  // namespace

std::string describe(const Finding& finding) {
  std::string text = fmt::format("FINDING {} of {}, at case {}: {}\n", name_of(finding.verdict),
                                 finding.op, finding.first_seen_at, finding.file.string());
  if (!finding.signature.empty()) text += fmt::format("  with {}\n", to_string(finding.signature));
  if (!finding.duplicates.empty())
    text +=
        fmt::format("  it seems to be the fault of {} too\n", fmt::join(finding.duplicates, ", "));
  // The file has the rest, which may be a long log.
  constexpr std::ptrdiff_t kMostLines = 5;
  std::string start;
  for (const auto line : std::views::split(finding.detail, '\n') | std::views::take(kMostLines)) {
    if (std::string_view(line.begin(), line.end()) == "its log ends:" &&
        finding.verdict == Verdict::error)
      break;
    if (!line.empty()) start.append("  ").append(line.begin(), line.end()) += '\n';
  }
  return printable(text + start);
}

std::string summarize(const CampaignRecord& record) {
  const Tally& tally = record.tally;
  std::vector<std::pair<std::string, std::string>> ops;
  for (const auto& [name, rate] : tally.ops) {
    if (rate.tried == 0) continue;
    ops.emplace_back(name, rate.hit == rate.tried ? std::to_string(rate.hit)
                                                  : fmt::format("{} of {}", rate.hit, rate.tried));
  }
  std::string text = table("Cases answered, by op", ops) + table("By rule", tally.rules) +
                     table("By feature", tally.features) +
                     table("Known faults, with how often each was met", record.known) +
                     table("Findings, with how often each was met", record.findings);
  for (const std::string& why : record.known_left_out)
    text += fmt::format("Not taken as a known fault: {}\n", why);
  if (!record.cut_short.empty())
    text += fmt::format("The run was cut short: {}\n", record.cut_short);
  text += warn_of_gaps(tally);
  if (const auto invalid = tally.features.find(to_string(Feature(Trait::invalid)));
      invalid != tally.features.end() &&
      invalid->second == tally.cases - tally.count(Verdict::unsupported))
    text +=
        "Warning: every case was an invalid one, so no result was checked. Do the ops take these "
        "types?\n";
  if (tally.reruns > 0)
    text += fmt::format("The cases are {} programs, most of them on several sets of inputs.\n",
                        tally.cases - tally.reruns);
  text += fmt::format("{}, seed{} {}: {} cases, {} passed", record.backend.name,
                      record.seeds.size() == 1 ? "" : "s", fmt::join(record.seeds, ", "),
                      tally.cases, tally.count(Verdict::pass));
  for (const auto& [verdict, count] : tally.verdicts) {
    if (verdict != Verdict::pass && count > 0)
      text += fmt::format(", {} {}", count, name_of(verdict));
  }
  text += fmt::format("; {} {}finding{}\n", record.findings.size(),
                      record.known.empty() ? "" : "new ", record.findings.size() == 1 ? "" : "s");
  return printable(text) + warn_of_undecided(tally.count(Verdict::undecided));
}

std::string to_json(const CampaignRecord& record) {
  Json ops = Json::object();
  Json hardly_reached = Json::array();
  for (const auto& [name, rate] : record.tally.ops) {
    ops[std::string(name)] = {{"tried", rate.tried}, {"answered", rate.hit}};
    if (rate.hit == 0 || is_hardly_reached(rate)) hardly_reached.push_back(name);
  }
  return to_text({{"format", 1},
                  {"backend", backend_json(record.backend)},
                  {"summary", summary_json(record.tally)},
                  {"seed", record.seeds.front()},
                  {"seeds", record.seeds},
                  {"shards", shards_json(record.shards)},
                  {"cases_run", record.tally.cases},
                  {"reruns", record.tally.reruns},
                  {"cut_short", record.cut_short.empty() ? Json() : Json(record.cut_short)},
                  {"findings", findings_json(record.findings)},
                  {"known", findings_json(record.known)},
                  {"known_left_out", record.known_left_out},
                  {"hardly_reached", hardly_reached},
                  {"ops", ops}});
}

int exit_status(const CampaignRecord& record) {
  if (!record.cut_short.empty()) return 2;
  if (!record.findings.empty()) return 1;
  return record.tally.count(Verdict::unsupported) < record.tally.cases ? 0 : 2;
}

}  // namespace optruth::fuzz
