// Raising errors with formatted messages.
#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>

#include "optruth/error.h"
#include "optruth/shape.h"

namespace optruth {

// "[1,2,3]"
std::string to_string(std::span<const std::int64_t> values);
// "file:line:column", as far as they are known.
std::string to_string(const Location& location);

[[noreturn]] void raise_formatted(ErrorKind kind, std::string_view rule, fmt::string_view format,
                                  fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> format, Args&&... args) {
  raise_formatted(kind, {}, format, fmt::make_format_args(args...));
}

// Raises `invalid`, citing `rule`, unless the constraint holds.
template <class... Args>
void require(bool holds, std::string_view rule, fmt::format_string<Args...> format,
             Args&&... args) {
  if (!holds) raise_formatted(ErrorKind::invalid, rule, format, fmt::make_format_args(args...));
}

// The error at `location`, unless it knows its place already.
Error located(const Error& error, Location location);
// The error with "context: " before its message.
Error within(const Error& error, std::string_view context);

// "unknown <what> '<word>'; did you mean '<nearest>'?", or with the choices if none is near.
std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string_view> known);
// Whether the word could be a slip for the known one.
bool is_near(std::string_view word, std::string_view known);
// Whether it differs by a letter or two.
bool is_very_near(std::string_view word, std::string_view known);

// The start of a piece of input, short enough for a message.
std::string excerpt(std::string_view text);

// Formats through to_string(), so that messages need only fmt's small header.
struct ToStringFormatter {
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
  template <class T>
  auto format(const T& value, fmt::format_context& context) const {
    return fmt::format_to(context.out(), "{}", to_string(value));
  }
};

}  // namespace optruth

template <>
struct fmt::formatter<optruth::Dims> : optruth::ToStringFormatter {};
template <>
struct fmt::formatter<optruth::Shape> : optruth::ToStringFormatter {};
template <>
struct fmt::formatter<optruth::Location> : optruth::ToStringFormatter {};
