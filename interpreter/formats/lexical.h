// The Spirit X3 parsers that the grammars share. Only they and the scanner include this.
#pragma once

#include <boost/spirit/home/x3.hpp>
#include <string_view>

#include "interpreter/formats/source.h"

namespace optruth::lexical {

namespace x3 = boost::spirit::x3;

// Comments are those of C++. These work on bytes, since X3's character classes assert on non-ASCII.
const char* skip_blank(const char* at, const char* end);
// Returns the end of the string or the bracketed group that opens at `at`. Angle brackets nest
// only within a group that opens with one. It has no recursion, and enforces the nesting limit for
// whatever reads the group's inside later.
const char* skip_group(const Source& source, const char* at, const char* end);

// A parser without an attribute, from a function that advances over what it matches.
template <class Match>
struct Primitive : x3::parser<Primitive<Match>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  explicit Primitive(Match matcher) : match(std::move(matcher)) {}

  template <class Context, class RuleContext, class Attribute>
  bool parse(const char*& first, const char* const& last, const Context& context,
             RuleContext& /*rule*/, Attribute& /*attribute*/) const {
    const char* at = first;
    x3::skip_over(at, last, context);
    if (!match(at, last)) return false;
    first = at;
    return true;
  }

  Match match;
};

inline auto blank() {
  return Primitive([](const char*& at, const char* end) {
    const char* const start = at;
    at = skip_blank(at, end);
    return at != start;
  });
}

// A bracketed group, or a string if `open` is a quote, whose inside is read later or never.
inline auto group(const Source& source, char open) {
  return Primitive([&source, open](const char*& at, const char* end) {
    if (at == end || *at != open) return false;
    at = skip_group(source, at, end);
    return true;
  });
}

// One or more letters, digits, underscores or characters of `others`.
inline auto word(std::string_view others = {}) {
  return Primitive([others](const char*& at, const char* end) {
    const char* const start = at;
    const auto belongs = [&](char c) {
      const int lower = c | 0x20;
      return (lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
             others.find(c) != std::string_view::npos;
    };
    while (at != end && belongs(*at)) ++at;
    return at != start;
  });
}

inline auto keyword(const char* text) { return x3::lexeme[x3::lit(text) >> !word(".-$")]; }

// Stands last among alternatives: reaching it is a syntax error.
inline auto expected(const Source& source, std::string_view what) {
  return Primitive([&source, what](const char*& at, const char* /*end*/) -> bool {
    source.fail_expecting(at, what);
  });
}

// Hands the text that `parser` matches to `receive`.
template <class Parser, class Receive>
auto capture(const Parser& parser, const Receive& receive) {
  return Primitive([parser, receive](const char*& at, const char* end) {
    const char* const start = at;
    if (!x3::phrase_parse(at, end, parser, blank(), x3::skip_flag::dont_post_skip)) return false;
    receive(std::string_view(start, at));
    return true;
  });
}

template <class Parser>
auto capture_into(const Parser& parser, std::string_view& target) {
  return capture(parser, [&target](std::string_view text) { target = text; });
}

template <class Action>
auto then(Action action) {
  return Primitive([action](const char*& /*at*/, const char* /*end*/) {
    action();
    return true;
  });
}

template <class Parser>
void parse_all(std::string_view text, const Parser& parser) {
  const char* at = text.begin();
  x3::phrase_parse(at, text.end(), parser, blank());
}

}  // namespace optruth::lexical
