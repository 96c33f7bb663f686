// The back ends that come with the program.
#pragma once

#include <algorithm>
#include <array>

#include "conformance/backends/backend.h"

namespace optruth {

inline constexpr auto kBuiltInBackends =
    std::to_array<std::string_view>({"interpreter", "cpu", "cuda", "cuda-host"});

inline bool is_built_in(std::string_view name) {
  return std::ranges::count(kBuiltInBackends, name) > 0;
}

// Throws StartFailure for `cuda` without a device.
std::unique_ptr<Backend> make_built_in_backend(const BackendOptions& options);

}  // namespace optruth
