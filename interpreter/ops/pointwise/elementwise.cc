#include <algorithm>
#include <cmath>
#include "interpreter/eval/implementation.h"
#include "interpreter/legal/transfer/arithmetic.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/unary.h"
#include "interpreter/tensor/doubles.h"

namespace optruth::elementwise_op {
namespace {

Scalar element(const Elementwise& op, const PointwiseOperands& x) {
  if (op.kind == Function::clamp) {
    return apply(Function::minimum, apply(Function::maximum, x[1], x[0]), x[2]);
  }
  if (op.kind == Function::complex) return make_complex(x[0], x[1]);
  return row_of(op.kind).arity == 1 ? apply(op.kind, x[0]) : apply(op.kind, x[0], x[1]);
}

template <class Operation>
Tensor in_doubles(const Tensors& inputs, const Shape& result) {
  return map_doubles(inputs, result, [](std::span<double> x, std::span<const double> y) {
    std::ranges::transform(x, y, x.begin(), Operation());
  });
}

std::optional<Tensor> all_elements(const Elementwise& op, const Tensors& inputs,
                                   const Shape& result) {
  if (!info(inputs[0].dtype()).is(kFloat)) return std::nullopt;
  switch (op.kind) {
    case Function::add:
      return in_doubles<std::plus<>>(inputs, result);
    case Function::subtract:
      return in_doubles<std::minus<>>(inputs, result);
    case Function::multiply:
      return in_doubles<std::multiplies<>>(inputs, result);
    case Function::divide:
      return in_doubles<std::divides<>>(inputs, result);
    default:
      return std::nullopt;
  }
}

using namespace legal;
using Kind = LegalResults::Kind;

bool is_open_integer_edge(Function function, const Scalar& a, const Scalar& b) {
  const ElementType& type = info(a.dtype);
  switch (function) {
    case Function::divide:
    case Function::remainder:
      return b.bits == 0 ||
             (type.is(kSigned) && a.bits == (type.mask() >> 1) + 1 && b.bits == type.mask());
    case Function::shift_left:
    case Function::shift_right_arithmetic:
    case Function::shift_right_logical:
      return b.bits >= static_cast<std::uint64_t>(type.bits);
    default:
      return false;
  }
}

// Whether the operation on doubles, which gave `result`, lost nothing.
bool is_exact(Function function, double a, double b, double result) {
  if (!std::isfinite(a) || !std::isfinite(b) || a == 0 || b == 0) return true;
  constexpr double kLeastWithExactError = 0x1p-960;
  switch (function) {
    case Function::add:
      return result - a == b && result - b == a;
    case Function::subtract:
      return a - result == b && result + b == a;
    case Function::multiply:
      return std::abs(result) > kLeastWithExactError && std::fma(a, b, -result) == 0;
    case Function::divide:
      return std::abs(a) > kLeastWithExactError && std::fma(result, b, -a) == 0;
    default:
      return true;
  }
}

void add_extrema(Function function, const Scalar& a, const Scalar& b, const Freedoms& freedoms,
                 std::vector<Scalar>& out) {
  const Scalar canonical = apply(function, a, b);
  out.push_back(canonical);
  if (may_flush(canonical, freedoms)) out.push_back(zero_like(canonical));
  if (!acts_as_zero(a, freedoms) || !acts_as_zero(b, freedoms)) return;
  if (may_flush(a, freedoms) || may_flush(b, freedoms) ||
      declares(freedoms.ignores_zero_sign, a.dtype)) {
    out.insert(out.end(), {a, b, zero_like(a), zero_like(b)});
  }
}

LegalResults float_results(Function function, const PointwiseOperands& x,
                           const Freedoms& freedoms) {
  LegalResults allowed;
  if (function == Function::maximum || function == Function::minimum) {
    add_extrema(function, x[0], x[1], freedoms, allowed.others);
  } else if (function == Function::clamp) {
    std::vector<Scalar> raised;
    add_extrema(Function::maximum, x[1], x[0], freedoms, raised);
    for (const Scalar& value : raised)
      add_extrema(Function::minimum, value, x[2], freedoms, allowed.others);
  } else {
    for (const PointwiseOperands& y : flushings(x, freedoms)) {
      const Scalar a = convert(y[0], DType::f64);
      const Scalar b = convert(y[1], DType::f64);
      const double wide = to_double(element(Elementwise{function}, {a, b}));
      add_float_result(wide, x[0].dtype, freedoms, allowed);
      allowed.rounds |= !is_exact(function, to_double(a), to_double(b), wide);
    }
  }
  return allowed;
}

// Whether the order of two complex operands rests on the sign of a zero.
bool has_tie_of_zeros(const PointwiseOperands& x) {
  const auto ties = [](const Scalar& a, const Scalar& b) {
    return a != b && is_zero(a) && is_zero(b);
  };
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Scalar& a = x[i];
    const Scalar& b = x[(i + 1) % x.size()];
    if (a.dtype != b.dtype) continue;
    if (ties(real_part(a), real_part(b)) || (a.bits == b.bits && ties(imag_part(a), imag_part(b))))
      return true;
  }
  return false;
}

void add_saturated(Function function, const PointwiseOperands& x, LegalResults& allowed) {
  const Real a = real_of(x[0]);
  const Real b = real_of(x[1]);
  const auto saturate = [&](Real exact) {
    const Enclosure type = Enclosure::anything(x[0].dtype, Doubt::none);
    if (exact < type.low || exact > type.high)
      allowed.others.push_back(scalar_of(type.dtype, exact < 0 ? type.low : type.high));
  };
  if (function == Function::add || function == Function::subtract)
    saturate(function == Function::add ? a + b : a - b);
  if (function == Function::multiply) saturate(a * b);
  if (function == Function::negate || function == Function::abs)
    saturate(function == Function::abs ? std::abs(a) : -a);
}

bool asks_for_a_missing_zero(const Elementwise& op, DType dtype) {
  return op.kind == Function::imag && info(dtype).is(kFloat) && !info(dtype).has_sign();
}

LegalResults legal_results(const Elementwise& op, const PointwiseOperands& x,
                           const Freedoms& freedoms) {
  if (x[0].is(kBits)) {
    LegalResults allowed{is_open_integer_edge(op.kind, x[0], x[1]) ? Kind::any_value
                                                                   : Kind::listed};
    if (freedoms.saturates_integers && x[0].is(kInteger)) add_saturated(op.kind, x, allowed);
    return allowed;
  }
  if (asks_for_a_missing_zero(op, x[0].dtype)) return {Kind::unknown};
  if (row_of(op.kind).gives != Gives::same && op.kind != Function::abs) return {};
  if (x[0].is(kFloat)) return float_results(op.kind, x, freedoms);
  switch (op.kind) {
    case Function::maximum:
    case Function::minimum:
    case Function::clamp:
      if (std::ranges::any_of(x, is_nan) || has_tie_of_zeros(x)) return {Kind::unknown};
      [[fallthrough]];
    case Function::add:
    case Function::subtract:
    case Function::negate:
      return of_parts(op, x, freedoms);
    default:
      return {Kind::unknown};
  }
}

bool moves_parts(const Elementwise& op) {
  return op.kind == Function::complex || op.kind == Function::real || op.kind == Function::imag;
}

bool is_continuous(const Elementwise& op) {
  using enum Function;
  return std::ranges::count(
             std::array{add, subtract, multiply, divide, negate, abs, maximum, minimum, clamp},
             op.kind) > 0;
}

Enclosure enclose(const Elementwise& op, const PointwiseStep& step) {
  const ElementType& type = info(step.operand_type);
  if (!moves_parts(op)) {
    if (type.is(kBits)) return enclose_integers(op.kind, step);
    return type.is(kFloat) ? enclose_floats(op.kind, step) : enclose_complex(op.kind, step);
  }
  if (asks_for_a_missing_zero(op, type.dtype))
    return Enclosure::anything(type.dtype, Doubt::no_standard);
  Enclosure part = step.x[op.kind == Function::complex ? step.part : 0];
  if (op.kind == Function::imag)
    part = type.is(kComplex) ? step.imag[0] : Enclosure::between(type.dtype, 0, 0);
  part.is_searchable = false;
  return part;
}

double ulps(const Elementwise& op, DType dtype, const Freedoms& freedoms) {
  using enum Elementwise::Kind;
  if (op.kind == divide)
    return std::max(freedoms.ulps_of_division(dtype), freedoms.divides_by_reciprocal ? 1 : 0.5);
  return op.kind == add || op.kind == subtract || op.kind == multiply ? 0.5 : 0;
}

}  // namespace

OpImplementation implementation() {
  return {.pointwise = {.element = typed<element>,
                        .legal_results = typed<legal_results>,
                        .enclose = typed<enclose>,
                        .moves_parts = typed<moves_parts>,
                        .is_continuous = typed<is_continuous>,
                        .is_arithmetic = true,
                        .all_elements = typed<all_elements>,
                        .ulps = typed<ulps>}};
}

}  // namespace optruth::elementwise_op
