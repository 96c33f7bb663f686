#pragma once

#include "interpreter/legal/folds/enclosed_terms.h"
#include "optruth/ops.h"

namespace optruth::legal {

struct NamedFold {
  Combiner combiner;
  const EnclosedTerms& terms;  // Of one part of one operand.
  bool reduces;                // The first term is an init, which may join any number of times.
  std::int64_t elements;       // Of the whole result.
  const Rounding& rounding;
};

// It is searchable if it would be so with definite terms.
Enclosure enclose_named(const NamedFold& fold);

}  // namespace optruth::legal
