#pragma once

#include <string>
#include <vector>

#include "conformance/format/case_writer.h"
#include "interpreter/legal/freedoms.h"

namespace optruth {

struct Extraction {
  std::vector<WrittenCase> cases;
  std::vector<std::string> left_out;  // Ops that cannot stand alone, each with its place and why.
};

// A case for each distinct op of the program, outside of combiners and comparisons. It is named
// "OP/LABEL-N". With `ops`, only those are taken.
Extraction extract_cases(const Program& program, Dialect dialect, const std::string& label,
                         const std::vector<std::string>& ops, const Freedoms& profile = {},
                         const Limits& limits = {});

}  // namespace optruth
