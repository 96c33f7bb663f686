// The freedoms of one operation on scalars.
#pragma once

#include <vector>

#include "interpreter/eval/pointwise.h"
#include "interpreter/legal/freedoms.h"

namespace optruth::legal {

// The same bits; or, with `any_nan`, NaNs in the same places.
bool same_value(const Scalar& a, const Scalar& b, bool any_nan);

// Whether it is subnormal, in either part, and the back end flushes its type.
bool may_flush(const Scalar& x, const Freedoms& freedoms);
// Whether the back end may treat it as a zero.
bool acts_as_zero(const Scalar& x, const Freedoms& freedoms);

// What a real result may become in a float type: rounded, saturated or flushed.
void append_roundings(double value, DType dtype, const Freedoms& freedoms,
                      std::vector<Scalar>& out);

struct Latitude {
  enum class Kind : std::uint8_t { listed, any_value, unknown };

  Kind kind = Kind::listed;
  std::vector<Scalar> others{};  // Beside the canonical result, and any NaN in place of a NaN.
  bool rounds = false;           // So a fused or wider evaluation could go on with another value.

  bool is_settled() const { return kind == Kind::listed && others.empty(); }
};

// Whether any standard says what a real result becomes in a float type.
Latitude::Kind kind_of_rounding(double value, DType dtype);

// Of an Elementwise, a Compare or a Convert.
Latitude latitude_of(const Op& op, const PointwiseOperands& x, const Freedoms& freedoms);

// Whether the op tells one NaN from another.
bool reads_nan_bits(const Op& op);

}  // namespace optruth::legal
