#pragma once

#include <string>

#include "interpreter/ir/dialect.h"
#include "interpreter/ir/program.h"

namespace optruth {

// Text that takes the same inputs and gives the same results, under the same reading. Assertions
// and index checks are left out, and an opaque instruction is written as it was read. These throw
// `unsupported` for what the dialect cannot say.
std::string write_hlo(const Program& program);
std::string write_stablehlo(const Program& program);

inline std::string write_program(const Program& program, Dialect dialect) {
  return dialect == Dialect::hlo ? write_hlo(program) : write_stablehlo(program);
}

}  // namespace optruth
