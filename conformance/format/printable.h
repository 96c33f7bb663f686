#pragma once

#include <string>
#include <string_view>

namespace optruth {

// Text from outside, fit for a terminal, XML or HTML: valid UTF-8 with no control characters but
// tabs and line feeds.
std::string printable(std::string_view text);

// Each line with two spaces before it, and a line feed after.
std::string indented(std::string_view text);

}  // namespace optruth
