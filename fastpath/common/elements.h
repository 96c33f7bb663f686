// The fast paths' own arithmetic on single elements. It shares nothing with the interpreter's, so
// that a comparison of the two means something.
//
// An element class has `Stored`, the bytes in memory, and `load` and `store`, which convert to and
// from a type that C++ can compute in. `store` rounds, and gives every NaN the canonical bits.
#pragma once

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "fastpath/common/portable.h"
#include "fastpath/common/small_float.h"
#include "optruth/ops.h"
#include "spec/types/element_type.h"

namespace optruth::fast {

template <class T>
struct Native {
  using Stored = T;
  OPTRUTH_PORTABLE explicit Native(DType /*dtype*/ = {}) {}
  OPTRUTH_PORTABLE static T load(T x) { return x; }
  OPTRUTH_PORTABLE static T store(T x) {
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isnan(x)) [[unlikely]]
        return std::numeric_limits<T>::quiet_NaN();
    }
    return x;
  }
};

// pred, and the integers under 8 bits.
class SmallInteger {
 public:
  using Stored = std::uint8_t;
  explicit SmallInteger(DType dtype)
      : mask_(static_cast<int>(info(dtype).mask())),
        sign_(info(dtype).is(kSigned) ? (mask_ + 1) / 2 : 0) {}
  OPTRUTH_PORTABLE std::int32_t load(Stored x) const { return ((x & mask_) ^ sign_) - sign_; }
  OPTRUTH_PORTABLE Stored store(std::int32_t x) const { return x & mask_; }

 private:
  int mask_;
  int sign_;
};

// The 16-bit floats compute in float, whose 24 bits make the second rounding harmless.
struct BFloat16 {
  using Stored = std::uint16_t;
  static constexpr Stored kInfinity = 0x7F80;
  static constexpr Stored kNan = 0x7FC0;
  OPTRUTH_PORTABLE explicit BFloat16(DType /*dtype*/ = {}) {}
  OPTRUTH_PORTABLE static float load(Stored x) {
    return std::bit_cast<float>(std::uint32_t{x} << 16);
  }
  OPTRUTH_PORTABLE static Stored store(float x) {
    const auto bits = std::bit_cast<std::uint32_t>(Native<float>::store(x));
    return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
  }
};

struct Float16 {
  using Stored = std::uint16_t;
  static constexpr Stored kInfinity = 0x7C00;
  static constexpr Stored kNan = 0x7E00;
  OPTRUTH_PORTABLE explicit Float16(DType /*dtype*/ = {}) {}

#ifdef __CUDA_ARCH__
  OPTRUTH_PORTABLE static float load(Stored x) { return __half2float(__ushort_as_half(x)); }
  OPTRUTH_PORTABLE static Stored store(float x) {
    return std::isnan(x) ? kNan : __half_as_ushort(__float2half_rn(x));
  }
#else
  OPTRUTH_PORTABLE static float load(Stored x) {
    const std::uint32_t shifted = (x & 0x7FFFU) << 13;
    const float magnitude = (x & kInfinity) == kInfinity
                                ? std::bit_cast<float>(shifted | 0x7F800000)
                                : std::bit_cast<float>(shifted) * 0x1p112F;
    return (x & 0x8000) != 0 ? -magnitude : magnitude;
  }

  OPTRUTH_PORTABLE static Stored store(float x) {
    if (std::isnan(x)) return kNan;
    const std::uint32_t sign = std::signbit(x) ? 0x8000 : 0;
    const float magnitude = std::abs(x);
    if (magnitude >= 65520.0F) return sign | kInfinity;
    // The last place of 0.5 is that of a subnormal half, so the addition does the rounding.
    if (magnitude < 0x1p-14F)
      return sign | (std::bit_cast<std::uint32_t>(magnitude + 0.5F) & 0x7FF);
    const std::uint32_t rebiased = std::bit_cast<std::uint32_t>(magnitude) - (112U << 23);
    return sign | (rebiased + 0xFFF + (rebiased >> 13 & 1)) >> 13;
  }
#endif
};

template <class T>
struct ComplexValue {
  T re;
  T im;

  OPTRUTH_PORTABLE bool has_nan() const { return std::isnan(re) || std::isnan(im); }
  OPTRUTH_PORTABLE friend bool operator==(ComplexValue a, ComplexValue b) {
    return a.re == b.re && a.im == b.im;
  }
  OPTRUTH_PORTABLE friend bool operator>(ComplexValue a, ComplexValue b) {
    return !a.has_nan() && !b.has_nan() && (a.re == b.re ? a.im > b.im : a.re > b.re);
  }
  OPTRUTH_PORTABLE friend bool operator>=(ComplexValue a, ComplexValue b) {
    return a > b || a == b;
  }
  OPTRUTH_PORTABLE friend ComplexValue operator+(ComplexValue a, ComplexValue b) {
    return {a.re + b.re, a.im + b.im};
  }
  OPTRUTH_PORTABLE friend ComplexValue operator-(ComplexValue a, ComplexValue b) {
    return {a.re - b.re, a.im - b.im};
  }
  OPTRUTH_PORTABLE friend ComplexValue operator*(ComplexValue a, ComplexValue b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  OPTRUTH_PORTABLE friend ComplexValue operator/(ComplexValue a, ComplexValue b) {
    if (std::abs(b.re) >= std::abs(b.im)) {
      const T slope = b.im / b.re;
      const T norm = b.re + b.im * slope;
      return {(a.re + a.im * slope) / norm, (a.im - a.re * slope) / norm};
    }
    const T slope = b.re / b.im;
    const T norm = b.re * slope + b.im;
    return {(a.re * slope + a.im) / norm, (a.im * slope - a.re) / norm};
  }
};

template <class T>
struct Complex {
  using Stored = ComplexValue<T>;
  OPTRUTH_PORTABLE explicit Complex(DType /*dtype*/ = {}) {}
  OPTRUTH_PORTABLE static Stored load(Stored x) { return x; }
  OPTRUTH_PORTABLE static Stored store(Stored x) {
    return {Native<T>::store(x.re), Native<T>::store(x.im)};
  }
};

template <class Element>
using ValueOf = decltype(std::declval<Element>().load({}));

// Calls visit(std::type_identity<Element>()) with the type's element class.
template <class Visit>
auto with_element(DType dtype, const Visit& visit) {
  using std::type_identity;
  switch (dtype) {
    case DType::s8:
      return visit(type_identity<Native<std::int8_t>>());
    case DType::s16:
      return visit(type_identity<Native<std::int16_t>>());
    case DType::s32:
      return visit(type_identity<Native<std::int32_t>>());
    case DType::s64:
      return visit(type_identity<Native<std::int64_t>>());
    case DType::u8:
      return visit(type_identity<Native<std::uint8_t>>());
    case DType::u16:
      return visit(type_identity<Native<std::uint16_t>>());
    case DType::u32:
      return visit(type_identity<Native<std::uint32_t>>());
    case DType::u64:
      return visit(type_identity<Native<std::uint64_t>>());
    case DType::bf16:
      return visit(type_identity<BFloat16>());
    case DType::f16:
      return visit(type_identity<Float16>());
    case DType::f32:
      return visit(type_identity<Native<float>>());
    case DType::f64:
      return visit(type_identity<Native<double>>());
    case DType::c64:
      return visit(type_identity<Complex<float>>());
    case DType::c128:
      return visit(type_identity<Complex<double>>());
    default:
      return info(dtype).is(kFloat) ? visit(type_identity<SmallFloat>())
                                    : visit(type_identity<SmallInteger>());
  }
}

}  // namespace optruth::fast
