// Ways to give a program fewer steps, or plainer ops, the boldest first. Some leave it invalid.
#pragma once

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

using TrialEdit = std::function<Trial(const Trial&)>;

std::vector<TrialEdit> fewer_steps(const Trial& trial);
// Within a loop or a branch that is at fault, any op would do.
std::vector<TrialEdit> plainer_bodies(const Trial& trial);

}  // namespace optruth::fuzz
