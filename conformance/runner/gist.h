#pragma once

#include <string>

#include "conformance/runner/runner.h"

namespace optruth {

// The words of an outcome's message, without the numbers, shapes and names that differ from case to
// case. Empty where the message says nothing of the cause, as for wrong values or a crash.
std::string gist_of(const Outcome& outcome);

}  // namespace optruth
