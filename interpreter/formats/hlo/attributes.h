// How HLO text spells the attributes of the registered ops.
#pragma once

#include <span>
#include <string_view>

#include "interpreter/formats/hlo/syntax.h"
#include "interpreter/formats/spelling.h"
#include "interpreter/formats/values.h"

namespace optruth::hlo {

// The op that an opcode names, with its attributes at their defaults; empty for any other opcode.
std::optional<AnyOp> op_of(std::string_view opcode);

// The HLO attribute that holds a field. Several fields may share one, as in `window`. Its name is
// empty for a field that the result's type gives.
HloAttribute attribute_for(const AnyOp& op, const Field& field);

// Throws `malformed` for a repeated attribute, or one that is neither in `known` nor among those
// that any instruction may carry without a change of meaning, such as `metadata`.
void check_attribute_names(const Source& source, const InstructionSyntax& instruction,
                           std::span<const std::string_view> known);

// Null if it is absent.
const AttributeSyntax* find_attribute(const InstructionSyntax& instruction, std::string_view name);
// Throws `malformed` if it is absent.
std::string_view attribute_text(const InstructionSyntax& instruction, std::string_view name);

// An op, and the names of the computations that stand for its named attributes.
struct OpSyntax {
  AnyOp op;
  std::string_view predicate{};
  std::string_view combiner{};
};

OpSyntax read_op(const Source& source, const InstructionSyntax& instruction, AnyOp op,
                 const std::optional<Type>& result);

// The reverse of read_op(), for a resolved op: ", name=value" for each attribute.
std::string write_attributes(const OpSyntax& written);

}  // namespace optruth::hlo
