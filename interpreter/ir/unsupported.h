// What keeps a program from being evaluated.
#pragma once

#include "interpreter/ir/program.h"

namespace optruth {

// The opaque instructions and the foreign types in the entry's reach: the first few, each once.
std::vector<Unsupported> unsupported_in(const Program& program);

// "a, b, c"
std::string to_string(const std::vector<Unsupported>& items);

// Throws `unsupported`, naming them.
void require_supported(const Program& program);

}  // namespace optruth
