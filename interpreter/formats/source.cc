#include "interpreter/formats/source.h"

#include <algorithm>
#include <utility>

namespace optruth {

Source::Source(std::string_view text, Location origin) : text_(text), origin_(std::move(origin)) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
  line_starts_.push_back(text_.begin());
  for (auto end = text_.find('\n'); end != std::string_view::npos;
       end = text_.find('\n', end + 1)) {
    line_starts_.push_back(text_.begin() + end + 1);
  }
}

Position Source::position(const char* at) const {
  const auto line = std::ranges::upper_bound(line_starts_, at) - 1;
  return {origin_.line + (line - line_starts_.begin()), origin_.column + (at - *line)};
}

Location Source::locate(const char* at) const {
  const auto [line, column] = position(at);
  return {origin_.file, line, column};
}

void Source::fail(const char* at, std::string message, ErrorKind kind) const {
  throw Error(kind, std::move(message), {}, locate(at));
}

void Source::fail_expecting(const char* at, std::string_view what) const {
  const std::string_view rest(at, text_.end());
  fail(at, rest.empty() ? fmt::format("expected {}, but the text ends", what)
                        : fmt::format("expected {}, but found '{}'", what, excerpt(rest)));
}

}  // namespace optruth
