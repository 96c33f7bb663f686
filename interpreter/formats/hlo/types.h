// Types and constants in HLO text.
#pragma once

#include "interpreter/formats/source.h"
#include "interpreter/formats/values.h"

namespace optruth::hlo {

Type read_type(const Source& source, std::string_view text);

// `arguments` is what follows `constant`, with its parentheses.
Value read_constant(const Source& source, std::string_view arguments, const Type& type,
                    Builder& builder);

}  // namespace optruth::hlo
