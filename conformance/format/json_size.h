#pragma once

#include <cstdint>
#include <string_view>

namespace optruth {

// A value in memory takes a hundred times its text, so they are counted before any is made. Throws
// `limit` if `values`, to which it adds, passes `most`, or if the text nests too deeply.
void count_json_values(std::string_view text, std::int64_t& values, std::int64_t most,
                       std::string_view where);

}  // namespace optruth
