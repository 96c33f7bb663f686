#pragma once

#include "interpreter/legal/folds/ruling.h"

namespace optruth::legal {

enum class Found : std::uint8_t {
  yes,
  no,        // Every order was tried.
  open,      // Every order was tried, but some step could give other values.
  too_many,  // The budget ran out.
};

// Looks for one order of the terms that gives the `actual` of every operand: first among a few
// likely ones, and then among all.
Found find_order(const Fold& fold, Budget& budget);

}  // namespace optruth::legal
