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

// What one operation may give.
struct LegalResults {
  enum class Kind : std::uint8_t { listed, any_value, unknown };

  Kind kind = Kind::listed;
  std::vector<Scalar> others{};  // Beside the canonical result, and any NaN in place of a NaN.
  bool rounds = false;           // So a fused or wider evaluation could go on with another value.

  bool is_settled() const { return kind == Kind::listed && others.empty(); }
};

// Whether any standard says what a real result becomes in a float type.
LegalResults::Kind kind_of_rounding(double value, DType dtype);

// Empty for an op without a `legal_results` hook.
LegalResults legal_results_of(const AnyOp& op, const PointwiseOperands& x,
                              const Freedoms& freedoms);

// The rest is for those hooks.

// The zero of the same type and sign.
Scalar zero_like(const Scalar& x);
// The operands with any of their subnormals flushed.
std::vector<PointwiseOperands> flushings(const PointwiseOperands& x, const Freedoms& freedoms);
// Adds what an operation with the real result `wide` may give.
void add_float_result(double wide, DType dtype, const Freedoms& freedoms, LegalResults& allowed);
// A complex operation is open if that on either part is.
LegalResults of_parts(const AnyOp& op, const PointwiseOperands& x, const Freedoms& freedoms);

}  // namespace optruth::legal
