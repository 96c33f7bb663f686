// Files that are something else than they are taken for. A parser would only report noise of them,
// so each of these throws a `malformed` error that names the cause.
#pragma once

#include <string_view>

#include "spec/types/errors.h"

namespace optruth {

void refuse_compressed(std::string_view bytes, const Location& file);
// As above, and text in UTF-16 or UTF-32 too.
void refuse_all_but_utf8(std::string_view bytes, const Location& file);
// Program text that was pasted with a Markdown fence, or with a C++ raw string, around it.
void refuse_wrapped(std::string_view text, const Location& origin);

}  // namespace optruth
