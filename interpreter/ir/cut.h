// Programs that give other values of the entry than its own results.
#pragma once

#include "interpreter/ir/program.h"

namespace optruth {

// The program whose results are `wanted`, with just the instructions that they or an assertion
// need, also within calls, loops and branches. It takes the same inputs, and its values keep their
// numbers.
Program cut(Program program, ValueIds wanted);

// The program that gives `extra` after its own results.
Program with_results(Program program, const ValueIds& extra);

// The program itself, unless it has something unsupported. Then it is cut to its results, and
// `left_out` names the unsupported things that they do not need.
Program without_needless_unknowns(Program program);

}  // namespace optruth
