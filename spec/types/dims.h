// Lists of axes and extents.
#pragma once

#include "optruth/shape.h"

namespace optruth {

bool contains(const Dims& list, std::int64_t value);
// The axes below `rank` that are not in `excluded`, ascending.
Dims other_axes(std::int64_t rank, const Dims& excluded);
// values[axis] for each of `axes`.
Dims take(const Dims& values, const Dims& axes);
Dims joined(Dims first, const Dims& second);
// Of some of a Shape's extents, so that it cannot overflow.
std::int64_t count_elements(const Dims& extents);

}  // namespace optruth
