// Types and constants in StableHLO text.
#pragma once

#include <unordered_map>

#include "interpreter/formats/mlir/operation.h"
#include "interpreter/formats/values.h"

namespace optruth::mlir {

// Text, with the aliases that it defines.
class Context {
 public:
  explicit Context(const Source& source) : source_(source) {}

  const Source& source() const { return source_; }
  void add_alias(const Statement& statement);
  // What the attribute's value is an alias of, or itself.
  Attribute resolve(Attribute attribute) const;

  Type read_type(std::string_view piece) const;
  std::vector<Type> read_types(const Pieces& pieces) const;

  // From "dense<...> : type". One element that stands for all comes back with rank 0.
  Tensor read_dense(const Attribute& attribute, const Shape& shape) const;

 private:
  const Source& source_;
  std::unordered_map<std::string_view, Attribute> attribute_aliases_;
  std::unordered_map<std::string_view, Type> type_aliases_;
};

// The constant of a `value` attribute. It is opaque if its type is foreign or its data is left out.
Value add_constant(const Context& context, Builder& builder, const Operation& op);

}  // namespace optruth::mlir
