#include "tools/cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "conformance/format/printable.h"

namespace optruth::cli {

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

bool Progress::is_due() const {
  return on_terminal_ && (!is_shown_ || std::chrono::steady_clock::now() - shown_at_ >
                                            std::chrono::milliseconds(100));
}

void Progress::show(std::string_view text) {
  fmt::print(stderr, "\r{}\033[K", printable(text));
  is_shown_ = true;
  shown_at_ = std::chrono::steady_clock::now();
}

void Progress::clear() {
  if (is_shown_) std::fputs("\r\033[K", stderr);
  is_shown_ = false;
}

}  // namespace optruth::cli
