#pragma once

#include <string>

#include "tests/support/samples.h"

namespace optruth {

// How the fast path differs from the interpreter on 1, 2 or 7 threads, on any vector target of this
// processor, or in place. Empty if it does not.
std::string disagreement_with_interpreter(const fuzz::Sample& sample);

}  // namespace optruth
