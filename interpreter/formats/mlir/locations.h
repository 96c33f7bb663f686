#pragma once

#include <unordered_map>

#include "interpreter/formats/mlir/syntax.h"

namespace optruth::mlir {

// Reads `loc(...)`, through the aliases that a module defines for it.
class Locations {
 public:
  explicit Locations(const Source& source) : source_(source) {}

  void add_alias(const Statement& statement) { aliases_[statement.name] = statement.location; }
  // Its name and place, and what its location says. One that cannot be read says nothing.
  Provenance provenance_of(const Statement& statement) const;

 private:
  // Notes what the outermost part of a location says, and returns the part within it, if any.
  std::string_view read_outermost(std::string_view group, Provenance& provenance) const;

  const Source& source_;
  std::unordered_map<std::string_view, std::string_view> aliases_;
};

}  // namespace optruth::mlir
