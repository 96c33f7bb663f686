#pragma once

#include <memory>
#include <string>
#include <vector>

#include "conformance/backends/backend.h"

namespace optruth {

// Starts `command`, which speaks the protocol, and starts it again whenever it breaks.
std::unique_ptr<Backend> make_external_backend(std::vector<std::string> command,
                                               const BackendOptions& options);

}  // namespace optruth
