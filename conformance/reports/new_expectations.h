#pragma once

#include "conformance/reports/report.h"

namespace optruth {

// The expectations under which the report's outcomes are no surprise. They keep the reasons of
// `previous` that still hold, and all that it says of cases that did not run. A new failure gets
// the reason that `judged_by` has for it, or else one for its group. `names` has every case of the
// suite.
Expectations updated(const Expectations& previous, const Policy& judged_by, const Report& report,
                     const std::set<std::string>& names);

}  // namespace optruth
