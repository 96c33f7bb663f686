#include "conformance/runner/gist.h"

#include <algorithm>
#include <cctype>

namespace optruth {

std::string gist_of(const Outcome& outcome) {
  constexpr std::size_t kMostWords = 12;
  if (outcome.verdict >= Verdict::crash ||
      (outcome.fault != Fault::none && outcome.fault != Fault::rejected_valid))
    return {};
  const std::string_view message =
      std::string_view(outcome.detail).substr(0, outcome.detail.find('\n'));
  std::string gist;
  std::size_t words = 0;
  for (std::size_t start = 0; start < message.size() && words < kMostWords;) {
    const std::string_view word = message.substr(start, message.find(' ', start) - start);
    start += word.size() + 1;
    if (word.empty() || std::ranges::any_of(word, [](unsigned char c) {
          return std::isdigit(c) != 0 ||
                 std::string_view("[<'\"").find(c) != std::string_view::npos;
        }))
      continue;
    gist.append(gist.empty() ? "" : " ").append(word);
    ++words;
  }
  return gist;
}

}  // namespace optruth
