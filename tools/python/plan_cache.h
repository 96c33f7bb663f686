// Recent plans. Reading attributes and planning take longer than a small op does.
#pragma once

#include <optional>
#include <string>

#include "optruth/cpu.h"
#include "spec/registry/registry.h"
#include "tools/python/arrays.h"

namespace optruth::python {

// All that a plan depends on, as bytes. Empty unless each keyword but `out` is a plain word, flag,
// integer or list of those. The GIL guards the cache.
std::string plan_key(const OpDefinition& definition, const nb::dict& keywords,
                     const Arrays& inputs);

std::optional<cpu::Plan> recall_plan(const std::string& key);
void remember_plan(std::string key, const cpu::Plan& plan);

}  // namespace optruth::python
