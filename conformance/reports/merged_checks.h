#pragma once

#include "conformance/reports/stored.h"

namespace optruth {

// The report that one run of all their cases would have given. Throws `malformed`.
Merged merge_checks(std::span<const StoredReport> reports);

}  // namespace optruth
