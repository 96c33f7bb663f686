#pragma once

#include <functional>

#include "fuzz/features/features.h"

namespace optruth::fuzz {

enum class Attempt : std::uint8_t { fails_alike, differs, out_of_budget };

// Makes the trial as simple as it can, while `attempt` says that it fails as before. It offers
// only trials that are valid, or refused by the same rule; that keep their promises; and that have
// no feature which the first lacked, incidental ones and choices aside.
void shrink(Trial trial, const std::function<Attempt(const Trial&, const Features&)>& attempt);
// As above, but it only drops steps, loops and branches.
void shrink_steps(Trial trial,
                  const std::function<Attempt(const Trial&, const Features&)>& attempt);

}  // namespace optruth::fuzz
