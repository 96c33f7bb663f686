// The `check.` ops of StableHLO's test files.
#pragma once

#include "interpreter/formats/mlir/operation.h"
#include "interpreter/ir/assertion.h"

namespace optruth::mlir {

// Whether it may be an assertion, even one that cannot be evaluated.
inline bool is_in_check_dialect(std::string_view name) { return name.starts_with("check."); }
// Whether an op, or the target of a custom call, is an assertion that can be evaluated.
bool is_assertion(std::string_view name);
Assertion read_assertion(const Operation& operation, std::string_view name);

}  // namespace optruth::mlir
