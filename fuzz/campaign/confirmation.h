#pragma once

#include "conformance/runner/runner.h"

namespace optruth::fuzz {

// As run_case, but `inaccurate` stands only if the case fails on fresh data too. That grade is no
// proof, and a campaign draws enough cases to meet a legal back end's rare bad luck.
Outcome run_and_confirm(Case test, Backend& backend, const Judging& judging);

}  // namespace optruth::fuzz
