#include "spec/ops/pointwise/reduce_precision.h"

#include <cmath>

#include "interpreter/eval/implementation.h"
#include "interpreter/formats/mlir/pretty_reader.h"
#include "interpreter/formats/scanner.h"
#include "interpreter/legal/transfer/enclosing.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"

namespace optruth::reduce_precision_op {
namespace {

enum class Tie : std::uint8_t { to_even, to_odd };

// reduce_precision.rounds. Magnitudes ascend with their bit patterns, so a carry out of the
// mantissa gives the next power of two.
Scalar rounded(const Scalar& x, std::int64_t mantissa_bits, Tie tie) {
  const std::int64_t dropped = info(x.dtype).mantissa_bits - mantissa_bits;
  if (dropped <= 0 || is_infinite(x)) return x;
  const std::uint64_t unit = std::uint64_t{1} << dropped;
  const std::uint64_t magnitude = x.bits & ~sign_mask(x.dtype);
  const std::uint64_t rest = magnitude % unit;
  const bool is_odd = magnitude / unit % 2 == 1;
  const bool goes_up = 2 * rest > unit || (2 * rest == unit && is_odd == (tie == Tie::to_even));
  const std::uint64_t nearest = magnitude - rest + (goes_up ? unit : 0);
  if (nearest > from_double(x.dtype, largest_finite(x.dtype)).bits)
    return overflowed(x.dtype, sign_bit(x));
  return from_double(x.dtype, std::copysign(to_double({x.dtype, nearest}), to_double(x)));
}

Scalar reduced(const ReducePrecision& op, const Scalar& x, Tie tie = Tie::to_even) {
  if (is_nan(x)) return x;
  const Scalar y = rounded(x, op.mantissa_bits, tie);
  if (op.exponent_bits >= info(x.dtype).exponent_bits) return y;
  const int half_range = 1 << (op.exponent_bits - 1);
  const double magnitude = std::abs(to_double(y));
  if (magnitude >= std::ldexp(1.0, half_range)) return overflowed(x.dtype, sign_bit(x));
  return magnitude < std::ldexp(1.0, 2 - half_range) ? legal::zero_like(x) : y;
}

Scalar element(const ReducePrecision& op, const PointwiseOperands& x) { return reduced(op, x[0]); }

legal::LegalResults legal_results(const ReducePrecision& op, const PointwiseOperands& x,
                                  const Freedoms& freedoms) {
  const ElementType& type = info(x[0].dtype);
  if (type.specials != Specials::ieee) return {legal::LegalResults::Kind::unknown};
  legal::LegalResults allowed;
  if (is_nan(x[0])) {
    if (op.mantissa_bits == 0)
      allowed.others = {overflowed(type.dtype, false), overflowed(type.dtype, true)};
    return allowed;
  }
  for (const PointwiseOperands& y : legal::flushings(x, freedoms)) {
    for (const DType working : {type.dtype, DType::f16, DType::f32}) {
      if (working != type.dtype && info(working).bits <= type.bits) continue;
      for (const Tie tie : {Tie::to_even, op.mantissa_bits == 0 ? Tie::to_odd : Tie::to_even})
        legal::append_roundings(to_double(reduced(op, convert(y[0], working), tie)), type.dtype,
                                freedoms, allowed.others);
    }
  }
  return allowed;
}

// "%x, format = e5m10"
void read_pretty(mlir::PrettyReader& in) {
  in.operands();
  in.take("'format'", "format");
  in.take("'='", "=");
  Scanner format(in.source(), in.take("a format such as e5m10"));
  ReducePrecision op;
  format.expect("e");
  op.exponent_bits = format.integer();
  format.expect("m");
  op.mantissa_bits = format.integer();
  format.expect_end();
  in.give(attributes_of(op));
}

}  // namespace

OpImplementation implementation() {
  return {.pointwise = {.element = typed<element>,
                        .legal_results = typed<legal_results>,
                        .enclose = legal::enclose_rising,
                        .reads_type = [](const AnyOp&) { return true; }},
          .mlir = {.attributes = {{.field = "exponent_bits", .type = "i32"},
                                  {.field = "mantissa_bits", .type = "i32"}},
                   .read_pretty = read_pretty}};
}

}  // namespace optruth::reduce_precision_op
