// Nearly every enclosure of a float no wider than f32 is a finite range, far from the type's
// limits. Doubles hold such a range, and are several times quicker than the general form.
#pragma once

#include <bit>

#include "interpreter/legal/values/enclosure.h"

namespace optruth::legal {

struct Ordinary {
  double low = 0;
  double high = 0;
  Run run{};
  bool is_canonical = false;
  bool is_searchable = false;

  double magnitude() const { return std::max(-low, high); }
};

inline bool has_ordinary_form(DType dtype) {
  return dtype == DType::f32 || dtype == DType::bf16 || dtype == DType::f16;
}

// These take a normal double.
inline int exponent_of(double x) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(std::abs(x)) >> 52) - 1023;
}
inline int bits_of(double x) {
  return 53 - std::countr_zero(std::bit_cast<std::uint64_t>(x) | std::uint64_t{1} << 52);
}

// The run of additions that it ends, or a run of itself alone.
inline Run sum_run_of(const Ordinary& x) {
  if (x.run.kind == Run::Kind::sum) return x.run;
  const int place = x.low != x.high ? kUnknownPlace
                    : x.low == 0    ? kNoPlace
                                    : exponent_of(x.low) + 1 - bits_of(x.low);
  return {Run::Kind::sum, true, static_cast<std::int16_t>(place), 1, x.magnitude()};
}

}  // namespace optruth::legal
