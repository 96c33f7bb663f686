// Fills in location.html. Mustache escapes every value, so text from outside stays text.
#include <cmath>
#include <mustache.hpp>

#include "conformance/format/printable.h"
#include "conformance/reports/location.h"

namespace optruth {
namespace {

constexpr const char* kLocationPage =
#include "location.inc"
    ;

// The plot's frame, as location.html has it. It has a decade in each step, and a row at either end
// for what lies beyond them.
constexpr double kLeft = 90;
constexpr double kWidth = 790;
constexpr double kHeightOfOne = 210;
constexpr double kDecade = 25;
// Of so many neighbours, only the worst is drawn.
constexpr std::size_t kMostMarks = 1500;

double height_of(float error) {
  if (error == 0) return kHeightOfOne + 3 * kDecade;
  return kHeightOfOne -
         kDecade * (std::isinf(error) ? 7 : std::clamp(std::log10(error), -2.0F, 6.0F));
}

kainjow::mustache::object mark_of(const locate::Search& search, std::size_t number) {
  using Kind = locate::Point::Kind;
  const locate::Point& point = search.points[number];
  const double along =
      (static_cast<double>(number) + 0.5) / static_cast<double>(search.points.size());
  return {{"x", fmt::format("{:.1f}", kLeft + kWidth * along)},
          {"y", fmt::format("{:.1f}", height_of(point.error))},
          {"kind", point.kind == Kind::right   ? "right"
                   : point.kind == Kind::wrong ? "wrong"
                                               : "open"},
          {"is_first", kainjow::mustache::data(search.first && search.first->point == number)},
          {"anchor", along < 0.5 ? "start" : "end"},
          {"op", locate::place_of(*point.instruction).op},
          {"title", fmt::format("{}: {:.2g}", to_string(locate::place_of(*point.instruction)),
                                point.error)}};
}

}  // namespace

std::string to_html(const LocationReport& report) {
  const locate::Search& search = report.search;
  const std::size_t together = search.points.size() / kMostMarks + 1;
  kainjow::mustache::list marks;
  for (std::size_t first = 0; first < search.points.size(); first += together) {
    const auto weight = [&](std::size_t i) {
      return std::pair(search.first && search.first->point == i, search.points[i].error);
    };
    std::size_t worst = first;
    for (std::size_t i = first; i < std::min(first + together, search.points.size()); ++i)
      worst = weight(i) > weight(worst) ? i : worst;
    marks.emplace_back(mark_of(search, worst));
  }
  const kainjow::mustache::object data = {{"model", report.model},
                                          {"backend", report.backend.name},
                                          {"version", report.backend.version},
                                          {"count", std::to_string(search.points.size())},
                                          {"marks", marks},
                                          {"text", to_text(report)}};
  return printable(kainjow::mustache::mustache(kLocationPage).render(data));
}

}  // namespace optruth
