// The computations that program text gives an op in place of a named attribute.
#pragma once

#include "interpreter/ir/program.h"

namespace optruth {

// Checks their signatures. Returns `results` in the element types that the combiner works in,
// which may be wider than the operands'.
Shapes check_computations(const Program& program, const Apply& apply, const Shapes& results);

// The named combiner that gives this result of a combining computation, if one does.
std::optional<Combiner> named_combiner(const Computation& computation, std::size_t result);

// Replaces each computation that gives the same bits as a named attribute by that attribute.
void name_computations(const Program& program, Apply& apply, InputShapes operands);

}  // namespace optruth
