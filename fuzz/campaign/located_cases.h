// The case files of what `optruth locate` finds.
#pragma once

#include "conformance/reports/location.h"

namespace optruth::fuzz {

// Writes the case of the report's finding, and names it there. No file is written over.
void save_located_case(LocationReport& report, const std::filesystem::path& folder);
// The same for a shrunk case, or else it gives the reason why there is none.
void save_shrunk_case(LocationReport& report, Backend& backend, const Judging& judging);

}  // namespace optruth::fuzz
