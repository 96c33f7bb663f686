#pragma once

#include "interpreter/explain/history.h"
#include "interpreter/legal/freedoms.h"

namespace optruth {

// Which values another back end may give for an element, and the steps at which that range grew.
// Empty if only the canonical value is legal.
std::string explain_enclosure(const History& history, const Freedoms& freedoms, std::size_t result,
                              std::int64_t offset);

}  // namespace optruth
