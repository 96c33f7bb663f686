// The findings of earlier campaigns, which a later one counts and does not report again.
#pragma once

#include "fuzz/campaign/findings.h"

namespace optruth::fuzz {

struct KnownFaults {
  std::vector<Finding> findings{};
  std::vector<std::string> left_out{};  // Each case that excuses nothing, and why.
};

// Runs each case, since one that no longer fails must not excuse the fault's return.
KnownFaults replay_known(std::span<const Case> cases, Backend& backend, const Judging& judging);

}  // namespace optruth::fuzz
