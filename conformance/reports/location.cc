#include "conformance/reports/location.h"

#include <fmt/ranges.h>

#include "conformance/format/printable.h"
#include "conformance/reports/json.h"

namespace optruth {
namespace {

using locate::Place;
using locate::Point;

struct PointKindWords {
  Point::Kind kind;
  std::string_view key;
  std::string_view words;
};

constexpr auto kPointKinds = std::to_array<PointKindWords>({
    {Point::Kind::right, "right", "right"},
    {Point::Kind::wrong, "wrong", "wrong"},
    {Point::Kind::undecided, "undecided", "undecided"},
    {Point::Kind::unknown, "unknown", "passed over, since optruth does not know them"},
    {Point::Kind::declined, "declined", "not run by the back end"},
    {Point::Kind::not_dumped, "not_dumped", "not judged, for lack of dumped values"},
});

std::string counts_text(const locate::Search& search) {
  std::string text = fmt::format("Of {} ops that ran:", search.points.size());
  for (const auto& [kind, key, words] : kPointKinds) {
    const auto count = std::ranges::count(search.points, kind, &Point::kind);
    if (count == 0) continue;
    text += fmt::format("{} {} {}", text.back() == ':' ? "" : ";", count, words);
    if (kind == Point::Kind::right || kind == Point::Kind::wrong) continue;
    std::set<std::string> ops;
    for (const Point& point : search.points) {
      if (point.kind == kind) ops.insert(locate::place_of(*point.instruction).op);
    }
    text += fmt::format(" ({})", excerpt(fmt::format("{}", fmt::join(ops, ", "))));
  }
  return text + ".\n";
}

std::string finding_text(const LocationReport& report, const locate::Finding& finding) {
  const Place& blamed = finding.group.back();
  std::string text = fmt::format("The first wrong op is {}", to_string(blamed));
  if (!blamed.from.op_name.empty()) text += fmt::format(" ({})", blamed.from.op_name);
  if (!finding.iterations.empty())
    text += fmt::format(", in iteration {}", fmt::join(finding.iterations, ", "));
  text += ".\n";
  if (finding.group.size() > 1) {
    text += "The fault shows in this group of instructions:\n";
    for (const Place& place : finding.group) text += fmt::format("  {}\n", to_string(place));
  }
  if (finding.needs_loop) text += "It is wrong only within a loop.\n";
  if (finding.outcome.verdict != Verdict::fail)
    text += fmt::format("Its verdict is {}: ", name_of(finding.outcome.verdict));
  text += finding.outcome.detail + "\n";
  text += fmt::format("A case on its real operands: {}\n", report.case_file);
  return text + (report.shrunk_file.empty()
                     ? fmt::format("There is no shrunk case, since {}.\n", report.why_not_shrunk)
                     : fmt::format("A shrunk case: {}\n", report.shrunk_file));
}

Json place_json(const Place& place) {
  return {{"op", place.op}, {"name", place.from.name}, {"line", place.from.position.line}};
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace

std::vector<std::pair<std::string, std::vector<Place>>> later_faults(const locate::Search& search) {
  std::vector<std::pair<std::string, std::vector<Place>>> kinds;
  std::set<const Instruction*> seen;
  for (const Point& point : search.points) {
    if (point.kind != Point::Kind::wrong || !seen.insert(point.instruction).second ||
        seen.size() == 1)
      continue;
    Place place = locate::place_of(*point.instruction);
    const auto found =
        std::ranges::find(kinds, place.op, [](const auto& kind) { return kind.first; });
    (found != kinds.end() ? *found : kinds.emplace_back(place.op, std::vector<Place>()))
        .second.push_back(std::move(place));
  }
  return kinds;
}

std::string to_text(const LocationReport& report) {
  const locate::Search& search = report.search;
  std::string text =
      search.first ? finding_text(report, *search.first) : "No wrong op was found.\n";
  const auto later = later_faults(search);
  if (!later.empty()) text += "Later wrong ops:\n";
  for (const auto& [op, places] : later) {
    text += fmt::format("  {}{}\n", to_string(places[0]),
                        places.size() > 1 ? fmt::format(", and {} more", places.size() - 1) : "");
  }
  text += counts_text(search);
  constexpr std::size_t kMostWarnings = 5;
  for (const std::string& warning :
       std::span(search.warnings).first(std::min(search.warnings.size(), kMostWarnings)))
    text += fmt::format("Warning: {}\n", warning);
  if (search.warnings.size() > kMostWarnings)
    text += fmt::format("There are {} more warnings, which --json lists.\n",
                        search.warnings.size() - kMostWarnings);
  return printable(text);
}

std::string to_json(const LocationReport& report) {
  const locate::Search& search = report.search;
  Json json = {{"format", 1},
               {"backend", backend_json(report.backend)},
               {"first", nullptr},
               {"later", Json::array()}};
  if (const std::optional<locate::Finding>& finding = search.first) {
    Json& first = json["first"] = place_json(finding->group.back());
    first["source"] = text_or_null(finding->group.back().from.source);
    for (const Place& place : finding->group) first["group"].push_back(place_json(place));
    first["file"] = report.case_file;
    first["shrunk_file"] = text_or_null(report.shrunk_file);
    first["iterations"] = finding->iterations;
    first["verdict"] = name_of(finding->outcome.verdict);
    first["detail"] = finding->outcome.detail;
  }
  for (const auto& [op, places] : later_faults(search)) {
    for (const Place& place : places) json["later"].push_back(place_json(place));
  }
  for (const auto& [kind, key, words] : kPointKinds)
    json["counts"][std::string(key)] = std::ranges::count(search.points, kind, &Point::kind);
  json["unexplained"] = search.is_unexplained;
  json["warnings"] = search.warnings;
  return to_text(json);
}

}  // namespace optruth
