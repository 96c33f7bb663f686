#include "spec/registry/rules.h"

#include <algorithm>
#include <ranges>
#include <vector>

namespace optruth {
namespace {

std::vector<Rule> read_rules() {
  constexpr std::string_view kStart = "| `";
  constexpr std::string_view kMiddle = "` | ";
  constexpr std::string_view kEnd = " |";
  std::vector<Rule> all;
  for (const Page& page : pages()) {
    std::string_view section;
    for (const auto piece : std::views::split(page.text, '\n')) {
      std::string_view line(piece.begin(), piece.end());
      if (line.starts_with('#')) section = line;
      const bool is_constraint = section == "## Constraints";
      if (!is_constraint && section != "## Results") continue;
      if (!line.starts_with(kStart) || !line.ends_with(kEnd)) continue;
      line = line.substr(kStart.size(), line.size() - kStart.size() - kEnd.size());
      const std::size_t middle = line.find(kMiddle);
      all.push_back(
          {line.substr(0, middle), line.substr(middle + kMiddle.size()), page.name, is_constraint});
    }
  }
  return all;
}

}  // namespace

std::span<const Rule> rules() {
  static const std::vector<Rule> all = read_rules();
  return all;
}

const Rule* find_rule(std::string_view id) {
  const auto rule = std::ranges::find(rules(), id, &Rule::id);
  return rule == rules().end() ? nullptr : &*rule;
}

}  // namespace optruth
