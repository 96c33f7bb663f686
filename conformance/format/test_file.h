#pragma once

#include "conformance/format/case_reader.h"

namespace optruth {

// Reads a StableHLO test file: programs with `check.expect_*` assertions, between lines of
// "// -----". Each is a case, named after the file, with "#1", "#2", ... if there are several.
void read_test_file(const std::filesystem::path& path, Suite& suite);

}  // namespace optruth
