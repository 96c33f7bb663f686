#include "interpreter/legal/transfer/scalars.h"

#include <cmath>

#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
using Kind = LegalResults::Kind;

Scalar zero_like(const Scalar& x) { return from_double(x.dtype, sign_bit(x) ? -0.0 : 0.0); }

bool same_value(const Scalar& a, const Scalar& b, bool any_nan) {
  if (a == b || !any_nan) return a == b;
  if (!a.is(kComplex)) return is_nan(a) && is_nan(b);
  return same_value(real_part(a), real_part(b), true) &&
         same_value(imag_part(a), imag_part(b), true);
}

bool may_flush(const Scalar& x, const Freedoms& freedoms) {
  if (!x.is(kFloat | kComplex) || !declares(freedoms.flushes_subnormals, x.dtype)) return false;
  const auto is_subnormal = [](const Scalar& part) {
    return !is_zero(part) && std::abs(to_double(part)) < smallest_normal(part.dtype);
  };
  return is_subnormal(real_part(x)) || (x.is(kComplex) && is_subnormal(imag_part(x)));
}

bool acts_as_zero(const Scalar& x, const Freedoms& freedoms) {
  return is_zero(x) || may_flush(x, freedoms);
}

void append_roundings(double value, DType dtype, const Freedoms& freedoms,
                      std::vector<Scalar>& out) {
  const Scalar rounded = out.emplace_back(from_double(dtype, value));
  if (is_nan(rounded) && !std::isnan(value) && info(dtype).specials != Specials::ieee) {
    out.push_back(from_double(dtype, std::copysign(largest_finite(dtype), value)));
  }
  if (std::abs(value) < smallest_normal(dtype) && declares(freedoms.flushes_subnormals, dtype)) {
    out.push_back(from_double(dtype, std::copysign(0.0, value)));
  }
}

Kind kind_of_rounding(double value, DType dtype) {
  const ElementType& type = info(dtype);
  if (!std::isfinite(value))
    return type.specials == Specials::none ? Kind::any_value : Kind::listed;
  if (type.has_sign()) return Kind::listed;
  if (value < smallest_normal(dtype)) return Kind::any_value;
  return to_double(from_double(dtype, value)) == value ? Kind::listed : Kind::unknown;
}

std::vector<PointwiseOperands> flushings(const PointwiseOperands& x, const Freedoms& freedoms) {
  std::vector<PointwiseOperands> all = {x};
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t k = may_flush(x[i], freedoms) ? all.size() : 0; k-- > 0;) {
      all.push_back(all[k]);
      all.back()[i] = zero_like(x[i]);
    }
  }
  return all;
}

void add_float_result(double wide, DType dtype, const Freedoms& freedoms, LegalResults& allowed) {
  allowed.kind = std::max(allowed.kind, kind_of_rounding(wide, dtype));
  append_roundings(wide, dtype, freedoms, allowed.others);
  allowed.rounds |= !std::isnan(wide) && to_double(from_double(dtype, wide)) != wide;
}

LegalResults of_parts(const AnyOp& op, const PointwiseOperands& x, const Freedoms& freedoms) {
  LegalResults allowed;
  for (const auto part : {real_part, imag_part}) {
    const LegalResults own = legal_results_of(op, {part(x[0]), part(x[1]), part(x[2])}, freedoms);
    if (!own.is_settled()) allowed.kind = Kind::unknown;
    allowed.rounds |= own.rounds;
  }
  return allowed;
}

LegalResults legal_results_of(const AnyOp& op, const PointwiseOperands& x,
                              const Freedoms& freedoms) {
  const PointwiseHooks& hooks = implementation_of(op).pointwise;
  if (hooks.legal_results == nullptr) return {};
  LegalResults allowed = hooks.legal_results(op, x, freedoms);
  const Scalar canonical = hooks.element(op, x);
  std::erase_if(allowed.others, [&](const Scalar& y) { return same_value(y, canonical, true); });
  return allowed;
}

}  // namespace optruth::legal
