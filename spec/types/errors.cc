#include "spec/types/errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace optruth {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

std::string in_lower_case(std::string_view word) {
  std::string lower(word);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

}  // namespace

std::string_view name(ErrorKind kind) {
  static constexpr std::array<std::string_view, 6> kNames = {
      "malformed", "invalid", "out_of_range", "unsupported", "limit", "device"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Error::Error(ErrorKind kind, std::string message, std::string rule, Location location)
    : kind_(kind),
      message_(std::move(message)),
      rule_(std::move(rule)),
      location_(std::move(location)),
      text_(to_string(location_)) {
  text_ += (text_.empty() ? "" : ": ") + message_;
  if (!rule_.empty()) text_ += " [" + rule_ + "]";
}

std::string to_string(std::span<const std::int64_t> values) {
  return fmt::format("[{}]", fmt::join(values, ","));
}

std::string to_string(const Location& location) {
  std::string text = location.file;
  if (location.line > 0) text += fmt::format("{}{}", text.empty() ? "" : ":", location.line);
  if (location.column > 0) text += fmt::format(":{}", location.column);
  return text;
}

void raise_formatted(ErrorKind kind, std::string_view rule, fmt::string_view format,
                     fmt::format_args args) {
  throw Error(kind, fmt::vformat(format, args), std::string(rule));
}

Error located(const Error& error, Location location) {
  if (error.location().line > 0) return error;
  return {error.kind(), error.message(), error.rule(), std::move(location)};
}

Error within(const Error& error, std::string_view context) {
  return {error.kind(), fmt::format("{}: {}", context, error.message()), error.rule(),
          error.location()};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLength = 60;
  const std::size_t end = std::min(text.find_first_of("\r\n"), kLength);
  std::string shown(text.substr(0, end));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, '?');
  return end == kLength && text.size() > kLength ? shown + "..." : shown;
}

bool is_near(std::string_view word, std::string_view known) {
  return edit_distance(excerpt(word), known) * 2 <= known.size();
}

bool is_very_near(std::string_view word, std::string_view known) {
  return is_near(word, known) && edit_distance(excerpt(word), known) <= 2;
}

std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string_view> known) {
  const std::string shown = excerpt(word);
  const std::string start = fmt::format("unknown {} '{}'", what, shown);
  if (known.empty()) return start + "; there are none here";
  // A slip in the letter case is the least of all.
  const auto distance = [&](std::string_view other) {
    return std::pair(edit_distance(in_lower_case(shown), in_lower_case(other)),
                     edit_distance(shown, other));
  };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  constexpr std::size_t kMostListed = 12;
  if (distance(nearest).first == 0 || is_near(word, nearest)) {
    return fmt::format("{}; did you mean '{}'?", start, nearest);
  }
  if (known.size() > kMostListed) return fmt::format("{}; the nearest is '{}'", start, nearest);
  return fmt::format("{}; the nearest is '{}', of: {}", start, nearest, fmt::join(known, ", "));
}

}  // namespace optruth
