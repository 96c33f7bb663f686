// The forms of HLO attribute values that several ops share.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "interpreter/formats/scanner.h"
#include "interpreter/formats/spelling.h"

namespace optruth::hlo {

// "1_2x3_4" has the columns {1, 3} and {2, 4}. Each axis has from `least` to `most` numbers. There
// are `most` columns, and a number that is left out is 0.
std::vector<Dims> read_columns(Scanner& in, std::size_t least, std::size_t most);
std::string columns_text(std::initializer_list<Dims> columns);

// "window={size=2x2 pad=0_1x0_1}", which holds those fields.
HloAttribute window_spelling(std::vector<std::string_view> fields);

}  // namespace optruth::hlo
