// Ctrl-C ends a run in good order: children are stopped, and reports are written.
#pragma once

#include <stdexcept>

namespace optruth {

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

// From now on SIGINT, SIGTERM and SIGHUP are noted. A second one, a while later, ends the process.
void catch_interruptions();

// The signal that came, or 0.
int interruption();

}  // namespace optruth
