// Builds the computation of a function or a region of StableHLO text.
#pragma once

#include <unordered_set>

#include "interpreter/formats/definitions.h"
#include "interpreter/formats/mlir/locations.h"
#include "interpreter/formats/mlir/types.h"

namespace optruth::mlir {

struct Module {
  Context context;
  Locations locations;
  Program& program;
  Definitions functions;
  std::unordered_set<std::string_view> bodiless{};  // Functions that are only declared.
  bool is_test = false;                             // It is read for its assertions.
};

// With `returns_checked_values`, the values that its assertions check follow its own results.
Definition read_function(Module& module, const Region& region, bool returns_checked_values);

}  // namespace optruth::mlir
