// The rules, read from the pages in spec/, which are built into the program.
#pragma once

#include <span>
#include <string_view>

namespace optruth {

struct Page {
  std::string_view name;  // Its path within spec/ or spec/ops/, without ".md".
  std::string_view text;
};

// A row "| `id` | text |" of a page's table under "## Constraints" or "## Results".
struct Rule {
  std::string_view id;
  std::string_view text;
  std::string_view page;
  bool is_constraint;  // Breaking it is an error.
};

std::span<const Page> pages();
std::span<const Rule> rules();
const Rule* find_rule(std::string_view id);

}  // namespace optruth
