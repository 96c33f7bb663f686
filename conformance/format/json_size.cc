#include "conformance/format/json_size.h"

#include "spec/types/errors.h"
#include "spec/types/limits.h"

namespace optruth {

void count_json_values(std::string_view text, std::int64_t& values, std::int64_t most,
                       std::string_view where) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > kMaxNesting)
      fail(ErrorKind::limit, "its brackets nest past the nesting limit of {}", kMaxNesting);
    if ((c == ',' || c == '[' || c == '{') && ++values > most)
      fail(ErrorKind::limit, "it has more than the limit of {} values in {}", most, where);
  }
}

}  // namespace optruth
