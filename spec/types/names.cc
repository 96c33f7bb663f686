#include "spec/types/names.h"

#include <algorithm>
#include <cctype>

#include "spec/types/errors.h"

namespace optruth {

std::size_t position_of_name(std::string_view what, std::string_view word,
                             std::span<const std::string_view> names) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::equal(word, names[i], {}, lower, lower)) return i;
  }
  throw Error(ErrorKind::malformed, unknown_word(what, word, names));
}

}  // namespace optruth
