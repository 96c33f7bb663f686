// A short cut for a call that is like an earlier one, on NumPy arrays and plain numbers. Reading
// the arguments in full takes several times as long as NumPy takes over a small op.
#pragma once

#include <functional>

#include "tools/python/calls.h"
#include "tools/python/raw_call.h"

namespace optruth::python {

// Null unless a call like this one is remembered, and this one succeeds.
nb::object repeat_call(const RawCall& call);

// Runs the call in full, and remembers it if it can.
nb::object remember_call(const RawCall& call, const std::function<CallResult()>& run);

}  // namespace optruth::python
