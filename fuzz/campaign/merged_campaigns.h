#pragma once

#include "conformance/reports/stored.h"

namespace optruth::fuzz {

// Their counts are added up, and a fault that several found is one finding. Throws `malformed`.
Merged merge_campaigns(std::span<const StoredReport> reports);

}  // namespace optruth::fuzz
