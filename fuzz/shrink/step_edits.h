// Ways to give a program fewer steps, or to change several at once, the boldest first. Some leave
// it invalid.
#pragma once

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

using TrialEdit = std::function<Trial(const Trial&)>;

std::vector<TrialEdit> fewer_steps(const Trial& trial);
// Steps that work on tensors of the same extents must lose the same elements.
std::vector<TrialEdit> shorter_shared_axes(const Trial& trial);
// Within a loop or a branch that is at fault, any op would do.
std::vector<TrialEdit> plainer_bodies(const Trial& trial);

}  // namespace optruth::fuzz
