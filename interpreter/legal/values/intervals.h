// Arithmetic on the enclosures of floats, as on real numbers. Nothing here rounds to a type.
#pragma once

#include "interpreter/legal/values/enclosure.h"

namespace optruth::legal {

Enclosure sum_of(const Enclosure& a, const Enclosure& b);
Enclosure product_of(const Enclosure& a, const Enclosure& b);
Enclosure quotient_of(const Enclosure& a, const Enclosure& b);
// These three also serve for integers.
Enclosure negation_of(const Enclosure& x);
Enclosure magnitude_of(const Enclosure& x);
Enclosure extremum_of(const Enclosure& a, const Enclosure& b, bool is_maximum);

// Each finite end moves outwards by `absolute`, and by `relative` times its size.
Enclosure widened(Enclosure x, Real absolute, Real relative = 0);
// With both zeros, if it has either.
Enclosure with_both_zeros(Enclosure x);

// Of a finite number other than zero, which a double must hold.
int last_place_of(Real x);
int significant_bits_of(Real x);

}  // namespace optruth::legal
