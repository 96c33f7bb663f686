// An attribute's value apart from any op, as case files, the protocol and Python give it.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "optruth/ops.h"

namespace optruth {

struct NamedAttribute;

// A list of enumerators, by their names.
using Words = std::vector<std::string>;

// Attributes within an attribute.
struct Record {
  std::vector<NamedAttribute> members;
  bool operator==(const Record& other) const;
};

// An empty list of any kind may come as empty Dims, and a whole float as an integer.
using AttributeValue =
    std::variant<bool, std::int64_t, double, std::string, Dims, PaddingPairs, Words, Record>;
using Attributes = std::map<std::string, AttributeValue, std::less<>>;

struct NamedAttribute {
  std::string name;
  AttributeValue value;
  bool operator==(const NamedAttribute& other) const = default;
};

// As in a case file.
std::string format_attribute(const AttributeValue& value);

// The fewest digits that give the number back, always with a decimal point if it is finite.
std::string float_text(double number);

}  // namespace optruth
