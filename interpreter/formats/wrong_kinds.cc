#include "interpreter/formats/wrong_kinds.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>

namespace optruth {
namespace {

using namespace std::string_view_literals;

constexpr auto kCompressors = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\x1f\x8b", "gzip"}, {"\xfd\x37zXZ", "xz"}, {"\x28\xb5\x2f\xfd", "zstd"}, {"BZh9", "bzip2"}});

// R"( or R"tag(, but not the end of a string such as "OR"(.
bool opens_raw_string(std::string_view line) {
  const std::size_t quote = line.find('"');
  if (quote == 0 || quote == std::string_view::npos || line[quote - 1] != 'R') return false;
  const std::string_view rest = line.substr(quote + 1);
  const auto end = std::ranges::find_if_not(
      rest, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  return end != rest.end() && *end == '(';
}

bool opens_program(std::string_view line) {
  return std::ranges::any_of(std::to_array({"HloModule "sv, "ENTRY "sv, "module "sv, "func.func "sv,
                                            "%"sv, "\""sv, "/*"sv}),
                             [&](std::string_view word) { return line.starts_with(word); });
}

}  // namespace

void refuse_compressed(std::string_view bytes, const Location& file) {
  for (const auto& [magic, program] : kCompressors) {
    if (bytes.starts_with(magic))
      throw Error(ErrorKind::malformed,
                  fmt::format("this file is compressed with {}; unpack it first", program), {},
                  file);
  }
}

void refuse_all_but_utf8(std::string_view bytes, const Location& file) {
  refuse_compressed(bytes, file);
  const bool has_mark = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
                        bytes.starts_with("\0\0\xfe\xff"sv);
  const bool alternates = bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
                          (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0);
  if (!has_mark && !alternates) return;
  const bool is_wider = bytes.substr(0, 4).find("\0\0"sv) != std::string_view::npos;
  throw Error(ErrorKind::malformed,
              fmt::format("this file is in UTF-{}; save it as UTF-8", is_wider ? 32 : 16), {},
              file);
}

void refuse_wrapped(std::string_view text, const Location& origin) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Location place{origin.file, origin.line - 1, origin.column};
  for (const auto piece : std::views::split(text, '\n')) {
    std::string_view line(piece.begin(), piece.end());
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    ++place.line;
    if (opens_program(line)) return;
    const char* const wrapper =
        line.starts_with("```") || line.starts_with("~~~")  ? "a Markdown fence"
        : !line.starts_with("//") && opens_raw_string(line) ? "a C++ raw string"
                                                            : nullptr;
    if (wrapper != nullptr)
      throw Error(ErrorKind::malformed,
                  fmt::format("{} stands around the text; keep just what is inside it", wrapper),
                  {}, place);
  }
}

}  // namespace optruth
