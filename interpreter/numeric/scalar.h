// One element of any type, held as its bits.
#pragma once

#include <cstdint>

#include "spec/types/element_type.h"

namespace optruth {

struct Scalar {
  DType dtype = DType::pred;
  std::uint64_t bits = 0;       // Spare bits are zero. The real part, for a complex type.
  std::uint64_t imag_bits = 0;  // Zero but for a complex type.

  bool is(int kinds) const { return info(dtype).is(kinds); }
  // The same type and the same bits.
  bool operator==(const Scalar&) const = default;
};

// Keeps the low bits, so integers wrap.
inline Scalar from_bits(DType dtype, std::uint64_t bits) {
  return {dtype, bits & info(dtype).mask()};
}
inline Scalar from_bool(bool value) { return {DType::pred, value ? 1U : 0U}; }
// The value of a signed integer.
inline std::int64_t signed_value(const Scalar& x) {
  const int spare = 64 - info(x.dtype).bits;
  return static_cast<std::int64_t>(x.bits << spare) >> spare;
}

inline Scalar real_part(const Scalar& x) { return {part_type(x.dtype), x.bits}; }
inline Scalar imag_part(const Scalar& x) { return {part_type(x.dtype), x.imag_bits}; }
inline Scalar make_complex(const Scalar& real, const Scalar& imag) {
  return {real.dtype == DType::f32 ? DType::c64 : DType::c128, real.bits, imag.bits};
}

// By the rules of spec/ops/pointwise/convert.md. Within one type it keeps every bit.
Scalar convert(const Scalar& x, DType to);
inline Scalar from_integer(DType dtype, std::int64_t value) {
  return convert(from_bits(DType::s64, value), dtype);
}

}  // namespace optruth
