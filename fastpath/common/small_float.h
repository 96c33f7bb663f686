#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "fastpath/common/portable.h"
#include "optruth/shape.h"

namespace optruth::fast {

// The element class of the floats of 8 bits and fewer. A "pattern" is the bits without the sign.
class SmallFloat {
 public:
  using Stored = std::uint8_t;
  explicit SmallFloat(DType dtype);

  OPTRUTH_PORTABLE double load(Stored x) const {
    const int pattern = x & patterns_;
    const bool negative = (x & sign_) != 0;
    const int field = greater(pattern >> mantissa_bits_, lowest_field());
    double magnitude = (pattern - first_pattern(field)) * power_of_two(last_place(field));
    if (pattern >= finite_count_ || (negative && pattern == 0 && negative_zero_ == 0)) {
      magnitude = pattern == infinity_ ? std::numeric_limits<double>::infinity()
                                       : std::numeric_limits<double>::quiet_NaN();
    }
    return negative ? -magnitude : magnitude;
  }

  OPTRUTH_PORTABLE Stored store(double x) const {
    if (std::isnan(x) || (sign_ == 0 && x <= 0)) return nan_;
    const Stored overflow = x < 0 ? negative_overflow_ : positive_overflow_;
    const double magnitude = std::abs(x);
    if (magnitude > 0x1p200) return overflow;
    const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(magnitude) >> 52) - 1023;
    const int field = greater(exponent + bias_, lowest_field());
    // The last place of 2^52 is 1, so the addition does the rounding.
    const double significand = magnitude * power_of_two(-last_place(field)) + 0x1p52 - 0x1p52;
    const int pattern = greater(first_pattern(field) + static_cast<int>(significand), 0);
    if (pattern >= finite_count_) return overflow;
    if (!std::signbit(x)) return pattern;
    return pattern == 0 ? negative_zero_ : pattern | sign_;
  }

 private:
  OPTRUTH_PORTABLE static int greater(int a, int b) { return a > b ? a : b; }
  OPTRUTH_PORTABLE static double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
  }
  // Subnormals have the spacing of field 1. The unsigned type has none.
  OPTRUTH_PORTABLE int lowest_field() const { return sign_ != 0 ? 1 : 0; }
  OPTRUTH_PORTABLE int last_place(int field) const { return field - bias_ - mantissa_bits_; }
  // What a significand of 0 would have at this exponent.
  OPTRUTH_PORTABLE int first_pattern(int field) const {
    return (field - 1) * (1 << mantissa_bits_);
  }

  int mantissa_bits_;
  int bias_;
  int patterns_;  // A mask.
  int sign_;
  int finite_count_;
  int infinity_ = -1;
  Stored nan_;
  Stored positive_overflow_;
  Stored negative_overflow_;
  Stored negative_zero_;
};

}  // namespace optruth::fast
