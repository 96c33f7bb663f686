#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "conformance/format/printable.h"
#include "conformance/reports/json.h"
#include "conformance/reports/report.h"
#include "fuzz/campaign/campaign.h"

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

}  // namespace

std::string describe(const Finding& finding) {
  std::string text = fmt::format("FINDING {} of {}, at case {}: {}\n", name_of(finding.verdict),
                                 finding.op, finding.first_seen_at, finding.file.string());
  std::set<std::string> names;
  for (const Feature& feature : finding.signature) names.insert(to_string(feature));
  if (!names.empty()) text += fmt::format("  with {}\n", fmt::join(names, "; "));
  return printable(text + indented(finding.detail));
}

std::string summarize(const Campaign& campaign) {
  const Tally& tally = campaign.tally();
  std::vector<std::pair<std::string, std::string>> ops;
  for (const auto& [name, rate] : tally.ops)
    ops.emplace_back(name, rate.hit == rate.tried ? std::to_string(rate.hit)
                                                  : fmt::format("{} of {}", rate.hit, rate.tried));
  std::vector<std::pair<std::string, std::string>> findings;
  for (const Finding& finding : campaign.findings()) {
    findings.emplace_back(fmt::format("{} {}", name_of(finding.verdict), finding.file.string()),
                          std::to_string(finding.count));
  }
  std::string text = table("Cases answered, by op", ops) + table("By rule", tally.rules) +
                     table("By feature", tally.features) +
                     table("Findings, with how often each was met", findings);
  text += fmt::format("{}, seed {}: {} cases, {} passed", campaign.backend().name,
                      campaign.options().seed, tally.cases, tally.count(Verdict::pass));
  for (const auto& [verdict, count] : tally.verdicts) {
    if (verdict != Verdict::pass) text += fmt::format(", {} {}", count, name_of(verdict));
  }
  return text + fmt::format("; {} finding{}\n", findings.size(), findings.size() == 1 ? "" : "s") +
         warn_of_undecided(tally.count(Verdict::undecided));
}

std::string to_json(const Campaign& campaign) {
  const Tally& tally = campaign.tally();
  Json findings = Json::array();
  for (const Finding& finding : campaign.findings()) {
    findings.push_back({{"op", finding.op},
                        {"verdict", name_of(finding.verdict)},
                        {"file", finding.file.string()},
                        {"first_seen_at", finding.first_seen_at},
                        {"count", finding.count},
                        {"detail", finding.detail}});
  }
  return to_text({{"format", 1},
                  {"backend", backend_json(campaign.backend())},
                  {"summary", summary_json(tally)},
                  {"seed", campaign.options().seed},
                  {"cases_run", tally.cases},
                  {"findings", findings}});
}

int exit_status(const Campaign& campaign) {
  if (!campaign.findings().empty()) return 1;
  return campaign.tally().count(Verdict::unsupported) < campaign.tally().cases ? 0 : 2;
}

}  // namespace optruth::fuzz
