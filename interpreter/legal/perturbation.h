// An enclosure forgets that two operands came from one value, so in a loop that converges, such as
// c + 0.1 (x - c), it still grows with each turn. A perturbed run shows how much the roundings
// really matter: it moves each rounded value to one end of what is allowed, and goes on from there.
#pragma once

#include "interpreter/legal/transfer/enclosing.h"

namespace optruth::legal {

// Each number picks other ends.
inline constexpr int kPerturbations = 8;

// What a back end may plausibly have, where a perturbed run has `x`.
Enclosure magnified(Enclosure x, const Scalar& canonical);

// The enclosures of the op's results in one perturbed run. `enclose` gives the ordinary ones.
std::vector<Enclosures> enclose_perturbed(const Enclosing& at, int perturbation,
                                          std::vector<Enclosures> (*enclose)(const Enclosing&));

}  // namespace optruth::legal
