#pragma once

#include <nanobind/nanobind.h>

#include <string>

#include "interpreter/legal/freedoms.h"

namespace optruth::python {

// An empty `profile` is none. `keys` sets single keys of it.
Freedoms read_freedoms(const std::string& profile, const nanobind::dict& keys, Semantics semantics);

}  // namespace optruth::python
