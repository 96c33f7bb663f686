// An op's operands, attributes, regions and types, from its generic form or its pretty one.
#pragma once

#include "interpreter/formats/mlir/syntax.h"

namespace optruth::mlir {

struct Attribute {
  std::string_view name;
  std::string_view value{};  // Empty for a unit attribute.
  std::string_view type{};
  bool is_discardable = false;  // MLIR lets any name stand in an op's attribute dictionary.
};

struct Parameter {
  std::string_view name;
  std::string_view type;
};

struct Region {
  std::string_view body;                // With its braces.
  std::vector<Parameter> parameters{};  // Unless the body's label gives them.
};

struct Operation {
  std::string_view name;
  Pieces operands{};
  std::vector<Attribute> attributes{};  // With the members of dimension numbers among them.
  Pieces unnamed{};  // What a pretty form gives by position, such as a callee or a direction.
  std::vector<Region> regions{};
  std::optional<Pieces> operand_types{};  // Pretty forms may leave them out.
  Pieces result_types{};

  // Null if it is absent.
  const Attribute* find(std::string_view attribute) const;
  // The attribute's value, or else the first unnamed piece. Throws `malformed` if there is neither.
  std::string_view named_or_first(std::string_view attribute) const;
};

Operation read_operation(const Source& source, const Statement& statement);

// All that can be read of an op whose syntax is unknown. There may be too few.
Pieces read_result_types(const Source& source, const Statement& statement);

// From "(%name: type {attributes}, ...)".
std::vector<Parameter> read_parameters(const Source& source, std::string_view group);

// From "type" or "(type {attributes}, ...)".
Pieces read_type_list(const Source& source, std::string_view piece);

}  // namespace optruth::mlir
