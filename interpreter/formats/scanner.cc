#include "interpreter/formats/scanner.h"

#include <algorithm>

#include "interpreter/formats/lexical.h"
#include "spec/types/limits.h"

namespace optruth {
namespace lexical {
namespace {

const char* skip_string(const Source& source, const char* open, const char* end) {
  for (const char* at = open + 1; at != end; ++at) {
    if (*at == '"') return at + 1;
    if (*at == '\\' && at + 1 != end) ++at;
  }
  source.fail(open, "this string is never closed");
}

}  // namespace

const char* skip_blank(const char* at, const char* end) {
  while (at != end) {
    const std::string_view rest(at, end);
    if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
      ++at;
    } else if (rest.starts_with("//")) {
      at = std::find(at, end, '\n');
    } else if (rest.starts_with("/*") && rest.find("*/", 2) != std::string_view::npos) {
      at += rest.find("*/", 2) + 2;
    } else {
      break;
    }
  }
  return at;
}

const char* skip_group(const Source& source, const char* at, const char* end) {
  if (*at == '"') return skip_string(source, at, end);
  const std::string_view openers = *at == '<' ? "([{<" : "([{";
  const std::string_view closers = *at == '<' ? ")]}>" : ")]}";
  std::array<const char*, kMaxNesting> open{};
  std::size_t depth = 0;
  while (at != end) {
    const char c = *at;
    if (c == '"') {
      at = skip_string(source, at, end);
      continue;
    }
    if (c == '/') {
      const char* const after = skip_blank(at, end);
      if (after == at && std::string_view(at, end).starts_with("/*")) {
        source.fail(at, "this comment is never closed");
      }
      at = std::max(after, at + 1);
      continue;
    }
    if (std::ranges::find(openers, c) != openers.end()) {
      if (depth == open.size()) {
        source.fail(at, fmt::format("brackets nest past the nesting limit of {}", kMaxNesting),
                    ErrorKind::limit);
      }
      open[depth++] = at;
    } else if (std::ranges::find(closers, c) != closers.end() && (c != '>' || at[-1] != '-')) {
      const char wanted = closers[openers.find(*open[--depth])];
      if (c != wanted) source.fail_expecting(at, fmt::format("'{}'", wanted));
      if (depth == 0) return at + 1;
    }
    ++at;
  }
  source.fail(open[depth - 1], fmt::format("this '{}' is never closed", *open[depth - 1]));
}

}  // namespace lexical

namespace x3 = lexical::x3;

template <class Parser>
std::string_view Scanner::token(const Parser& parser, std::string_view what) {
  const char* const start = rest().data();
  if (!x3::parse(at_, end_, parser)) source_.fail_expecting(start, what);
  return {start, at_};
}

std::string_view Scanner::rest() {
  at_ = lexical::skip_blank(at_, end_);
  return {at_, end_};
}

bool Scanner::accept(std::string_view token) {
  if (!rest().starts_with(token)) return false;
  at_ += token.size();
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(fmt::format("'{}'", token));
}

void Scanner::expect_end() {
  if (!at_end()) fail_expecting("nothing more");
}

std::int64_t Scanner::integer() {
  std::int64_t value = 0;
  token(x3::int64[([&](auto& context) { value = x3::_attr(context); })], "a 64-bit integer");
  return value;
}

std::string_view Scanner::word(std::string_view what, std::string_view others) {
  return token(lexical::word(others), what);
}

std::string_view Scanner::scalar() {
  return token(lexical::word(".+-") >> -('(' >> lexical::word() >> ')'), "a number");
}

std::string_view Scanner::quoted() {
  const auto single = '\'' >> lexical::word("<>|=") >> '\'';
  const std::string_view text = token(lexical::group(source_, '"') | single, "a string");
  return text.substr(1, text.size() - 2);
}

std::string_view Scanner::group() {
  if (rest().substr(0, 1).find_first_of("([{<") != 0) fail_expecting("a bracket");
  return token(lexical::group(source_, *at_), "a bracket");
}

Dims Scanner::integers(char open, char close) {
  Dims values;
  list(open, close, [&] { values.push_back(integer()); });
  return values;
}

}  // namespace optruth
