// Names, messages and paths come from users' files and back ends, so none is printed raw.
#pragma once

#include <fmt/format.h>

#include <cstdio>

#include "conformance/format/printable.h"

namespace optruth::cli {

template <class... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
  // A full disk or a closed pipe is reported at the end, so that it costs no report.
  std::fputs(printable(fmt::format(format, std::forward<Args>(args)...)).c_str(), stdout);
}

template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  std::fflush(stdout);
  std::fputs(printable(fmt::format(format, std::forward<Args>(args)...)).c_str(), stderr);
}

}  // namespace optruth::cli
