// The enclosures of the elementwise functions.
#pragma once

#include "interpreter/legal/transfer/enclosing.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::legal {

Enclosure enclose_floats(Function function, const PointwiseStep& step);
Enclosure enclose_integers(Function function, const PointwiseStep& step);
Enclosure enclose_complex(Function function, const PointwiseStep& step);

Enclosure float_extremum(const Enclosure& a, const Enclosure& b, bool is_maximum,
                         const Rounding& rounding);

// So few terms get their worst case under every rigor.
inline constexpr std::uint32_t kFewInRun = 16;
// It covers a value that is rounded twice, the errors of errors, and those of working a bound out.
inline constexpr double kAllowanceMargin = 1.02;
// A run's lean is measured for roundings that err by up to this share of its mean term.
inline constexpr Real kCoarsestPlace = 0.125;

// The run that a value ends, or a run of that value alone.
Run sum_run_of(const Enclosure& x, const Freedoms& freedoms);
// How many worst-case errors the run's terms come to, in a sum whose partial sums stay within
// `reach`.
Real roundings_in(const Run& run, Real reach, DType dtype, const Rounding& rounding);
Run product_run_of(const Enclosure& x, const Freedoms& freedoms);
// Whether every grouping of the run gives its exact result.
bool is_exact_sum(const Run& run, DType dtype, const Rounding& rounding);

}  // namespace optruth::legal
