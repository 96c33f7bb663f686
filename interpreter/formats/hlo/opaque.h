#pragma once

#include "interpreter/formats/definitions.h"
#include "interpreter/formats/hlo/syntax.h"

namespace optruth::hlo {

// Fills in what the text tells of an instruction that cannot be evaluated: the computations that it
// calls, and how to write it again. It has no text if it passes a token or takes a tuple.
void describe_opaque(const Source& source, Definitions& definitions,
                     const InstructionSyntax& syntax, const Values& operands, const Type& result,
                     Opaque& opaque);

}  // namespace optruth::hlo
