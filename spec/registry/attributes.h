// Attributes as a name-to-value map, and their decoding into an op's struct.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "optruth/ops.h"

namespace optruth {

struct OpRow;

using AttributeValue = std::variant<bool, std::int64_t, std::string, Dims, PaddingPairs>;
using Attributes = std::map<std::string, AttributeValue, std::less<>>;

// An attribute's name, and the member of an op's struct that holds it.
struct Field {
  std::string_view name;
  std::variant<bool*, std::int64_t*, Dims*, Padding*, DType*, Combiner*, Direction*, CompareType*>
      member;
  bool required = false;
  bool upper_case = false;  // How its word is written; either case is read.
};
using Fields = std::vector<Field>;

inline constexpr bool kRequired = true;

// The fields point into `op`.
Fields fields_of(Op& op);

// These throw `malformed` for an unknown name, a value of the wrong form, or a missing attribute.
void set_attribute(Op& op, std::string_view name, const AttributeValue& value);
void require_attributes(Op op, const Attributes& given);
Op decode_op(const OpRow& row, const Attributes& attributes);

Attributes attributes_of(Op op);

// The op's combiner, or its direction of comparison. It must have one.
template <class Enum>
Enum named_attribute(Op op) {
  for (const Field& field : fields_of(op)) {
    if (Enum* const* member = std::get_if<Enum*>(&field.member)) return **member;
  }
  return {};
}

// As in a case file.
std::string format_attribute(const AttributeValue& value);

}  // namespace optruth
