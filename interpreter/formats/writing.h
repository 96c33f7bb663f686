// What the writers of both kinds of text share.
#pragma once

#include <string>
#include <utility>

#include "interpreter/ir/program.h"

namespace optruth {

// The program with a computation for each named combiner and comparison, as text needs them. Only
// what the entry reaches is kept. Throws `unsupported` for what text cannot say.
Program spelled_out(const Program& program, Dialect dialect);

// An opaque instruction's text, with these names for its operands and its callees.
std::string filled_in(const OpaqueText& text, std::span<const std::string> operands,
                      std::span<const std::string> callees);

// A number that any reader takes to the same bits, even one that goes by way of a double. A float
// has a decimal point. It must be finite, and not complex.
std::string exact_decimal(const Scalar& x);

template <class Range, class Format>
std::string comma_list(const Range& items, const Format& format) {
  std::string text;
  bool is_first = true;
  for (const auto& item : items)
    text.append(std::exchange(is_first, false) ? "" : ", ").append(format(item));
  return text;
}

inline std::string comma_list(const Dims& numbers) {
  return comma_list(numbers, [](std::int64_t number) { return std::to_string(number); });
}

}  // namespace optruth
