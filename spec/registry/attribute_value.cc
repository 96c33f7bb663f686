#include "spec/registry/attribute_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "spec/types/errors.h"
#include "spec/types/overloaded.h"

namespace optruth {

bool Record::operator==(const Record& other) const { return members == other.members; }

std::string format_attribute(const AttributeValue& value) {
  Words parts;
  return std::visit(
      Overloaded{[&](const PaddingPairs& pairs) {
                   for (const auto& pair : pairs) parts.push_back(to_string(pair));
                   return fmt::format("[{}]", fmt::join(parts, ","));
                 },
                 [](const Words& words) { return fmt::format("[{}]", fmt::join(words, ",")); },
                 [&](const Record& record) {
                   for (const NamedAttribute& member : record.members)
                     parts.push_back(member.name + ": " + format_attribute(member.value));
                   return fmt::format("{{{}}}", fmt::join(parts, ", "));
                 },
                 [](double number) { return float_text(number); },
                 [](const auto& plain) { return fmt::format("{}", plain); }},
      value);
}

std::string float_text(double number) {
  std::string text = fmt::format("{}", number);
  if (std::isfinite(number) && text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

}  // namespace optruth
