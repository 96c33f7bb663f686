#pragma once

#include <set>
#include <string>

#include "interpreter/explain/history.h"

namespace optruth {

struct Explanation {
  std::string text;
  std::set<std::string> rules;  // Those that the text cites.
};

// Such as "add %3 at line 7, from model.py:12, in iteration 2,".
std::string heading_of(const Application& step);

// How one element of a result comes about: back through the ops that moved it, to the input or the
// op that made it.
Explanation explain_element(const History& history, std::size_t result, std::int64_t offset);

}  // namespace optruth
