// Guesses whether two findings are one fault.
#pragma once

#include "fuzz/campaign/findings.h"

namespace optruth::fuzz {

std::optional<DType> unusual_type_of(const Finding& finding);
// A back end that breaks on a type tends to do so in many ops.
bool is_of_a_type(const Finding& finding);

bool is_alike(const Finding& a, const Finding& b);
// Whether `other` needs all that `known` does, and perhaps more.
bool extends(const Finding& known, const Finding& other);
// For the findings of two shards, of which either may be the better shrunk.
inline bool is_same_fault(const Finding& a, const Finding& b) {
  return is_alike(a, b) || extends(a, b) || extends(b, a);
}

}  // namespace optruth::fuzz
