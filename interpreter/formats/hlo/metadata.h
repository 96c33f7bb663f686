#pragma once

#include "interpreter/formats/hlo/syntax.h"

namespace optruth::hlo {

// Its name and place, and what its `metadata` says. Metadata that cannot be read says nothing.
Provenance provenance_of(const Source& source, const DebugTables& tables,
                         const InstructionSyntax& instruction);

}  // namespace optruth::hlo
