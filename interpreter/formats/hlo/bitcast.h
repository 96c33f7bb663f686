// HLO's bitcast, the one op whose result depends on layouts.
#pragma once

#include "interpreter/formats/source.h"
#include "interpreter/formats/values.h"

namespace optruth::hlo {

// Adds the transposes and the reshape that move the elements as the bitcast does. The types are as
// the text declares them, with their layouts; an empty one means row-major.
Value add_bitcast(const Source& source, Builder& builder, const Value& operand,
                  std::string_view operand_type, std::string_view result_type);

}  // namespace optruth::hlo
