#pragma once

#include <filesystem>

#include "conformance/format/suite.h"

namespace optruth {

void read_case_file(const std::filesystem::path& path, Suite& suite, const Limits& limits = {});

}  // namespace optruth
