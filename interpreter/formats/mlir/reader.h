#pragma once

#include "interpreter/formats/source.h"
#include "interpreter/ir/program.h"

namespace optruth {

// Reads and checks StableHLO text, in the generic form or the pretty one. The entry is @main, or
// else the only function that is not private. With `returns_checked_values`, the values that the
// entry's assertions check follow its own results, so that a back end has something to show.
Program read_stablehlo(const Source& source, bool returns_checked_values = false);

// Whether the text starts as MLIR does, and not as HLO.
bool is_mlir(const Source& source);

}  // namespace optruth
