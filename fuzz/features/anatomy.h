// A trial as its ops, each with features of its own, so that a fault is recognized within a
// longer program.
#pragma once

#include "fuzz/features/features.h"

namespace optruth::fuzz {

struct Part {
  const OpDefinition* op;
  Features features;
};
using Anatomy = std::vector<Part>;

// A back end that reads text sees no lowered op. A loop or a branch around the plainest of ops
// stands alone, since any op would do there.
Anatomy anatomy_of(const Trial& trial, const Features& features, const Declarations& declared);

// Ops in a row, and features that they have between them.
struct Pattern {
  OpChain ops;  // Empty for any one op.
  Features features;

  bool is_in(const Anatomy& anatomy) const;
  bool operator==(const Pattern&) const = default;
};

Pattern pattern_of(const Anatomy& anatomy);

}  // namespace optruth::fuzz
