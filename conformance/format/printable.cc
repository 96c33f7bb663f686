#include "conformance/format/printable.h"

#include <boost/locale/encoding_utf.hpp>
#include <ranges>

namespace optruth {

std::string printable(std::string_view text) {
  using boost::locale::conv::utf_to_utf;
  std::u32string characters = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
  std::erase(characters, U'\r');
  for (char32_t& c : characters) {
    const bool is_control = (c < U' ' && c != U'\t' && c != U'\n') || (c >= 0x7f && c < 0xa0);
    if (is_control || c == 0xfffe || c == 0xffff) c = U'\ufffd';
  }
  return utf_to_utf<char>(characters);
}

std::string indented(std::string_view text) {
  std::string lines;
  for (const auto line : std::views::split(text, '\n'))
    lines.append("  ").append(line.begin(), line.end()) += '\n';
  return lines;
}

}  // namespace optruth
