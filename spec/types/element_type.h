// What each element type is, as data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "optruth/shape.h"
#include "spec/types/errors.h"

namespace optruth {

// Bit flags, so that a set of kinds is their sum.
enum TypeKind : std::uint8_t {
  kPred = 1,
  kSigned = 2,
  kUnsigned = 4,
  kFloat = 8,
  kComplex = 16,
  kInteger = kSigned | kUnsigned,
  kBits = kPred | kInteger,
  kNumber = kInteger | kFloat | kComplex,
  kAnyKind = kPred | kNumber,
};

// How a float type encodes NaN and infinity.
enum class Specials : std::uint8_t {
  none,               // Every pattern is a number.
  ieee,               // The top exponent holds the infinities and the NaNs.
  nan_all_ones,       // No infinity. NaN has every exponent and mantissa bit set.
  nan_negative_zero,  // No infinity and no -0, whose pattern is the one NaN.
};

struct ElementType {
  DType dtype;
  std::string_view name;
  std::string_view mlir_name;
  TypeKind kind;
  int bits;
  int exponent_bits = 0;
  int mantissa_bits = 0;
  int bias = 0;
  Specials specials = Specials::none;

  constexpr int bytes() const { return (bits + 7) / 8; }
  constexpr bool is(int kinds) const { return (kind & kinds) != 0; }
  // The bits that hold a value; of one part, for a complex type.
  constexpr std::uint64_t mask() const {
    return ~std::uint64_t{0} >> (64 - (kind == kComplex ? bits / 2 : bits));
  }
  // Of an integer type.
  constexpr std::uint64_t largest() const { return kind == kSigned ? mask() >> 1 : mask(); }
  // False for f8e8m0fnu alone among floats. It has no zero and no subnormals either.
  constexpr bool has_sign() const { return bits > exponent_bits + mantissa_bits; }
};

inline constexpr auto kElementTypes = std::to_array<ElementType>({
    {DType::pred, "pred", "i1", kPred, 1},
    {DType::s2, "s2", "i2", kSigned, 2},
    {DType::s4, "s4", "i4", kSigned, 4},
    {DType::s8, "s8", "i8", kSigned, 8},
    {DType::s16, "s16", "i16", kSigned, 16},
    {DType::s32, "s32", "i32", kSigned, 32},
    {DType::s64, "s64", "i64", kSigned, 64},
    {DType::u2, "u2", "ui2", kUnsigned, 2},
    {DType::u4, "u4", "ui4", kUnsigned, 4},
    {DType::u8, "u8", "ui8", kUnsigned, 8},
    {DType::u16, "u16", "ui16", kUnsigned, 16},
    {DType::u32, "u32", "ui32", kUnsigned, 32},
    {DType::u64, "u64", "ui64", kUnsigned, 64},
    {DType::f4e2m1fn, "f4e2m1fn", "f4E2M1FN", kFloat, 4, 2, 1, 1, Specials::none},
    {DType::f6e2m3fn, "f6e2m3fn", "f6E2M3FN", kFloat, 6, 2, 3, 1, Specials::none},
    {DType::f6e3m2fn, "f6e3m2fn", "f6E3M2FN", kFloat, 6, 3, 2, 3, Specials::none},
    {DType::f8e3m4, "f8e3m4", "f8E3M4", kFloat, 8, 3, 4, 3, Specials::ieee},
    {DType::f8e4m3, "f8e4m3", "f8E4M3", kFloat, 8, 4, 3, 7, Specials::ieee},
    {DType::f8e4m3fn, "f8e4m3fn", "f8E4M3FN", kFloat, 8, 4, 3, 7, Specials::nan_all_ones},
    {DType::f8e4m3fnuz, "f8e4m3fnuz", "f8E4M3FNUZ", kFloat, 8, 4, 3, 8,
     Specials::nan_negative_zero},
    {DType::f8e4m3b11fnuz, "f8e4m3b11fnuz", "f8E4M3B11FNUZ", kFloat, 8, 4, 3, 11,
     Specials::nan_negative_zero},
    {DType::f8e5m2, "f8e5m2", "f8E5M2", kFloat, 8, 5, 2, 15, Specials::ieee},
    {DType::f8e5m2fnuz, "f8e5m2fnuz", "f8E5M2FNUZ", kFloat, 8, 5, 2, 16,
     Specials::nan_negative_zero},
    {DType::f8e8m0fnu, "f8e8m0fnu", "f8E8M0FNU", kFloat, 8, 8, 0, 127, Specials::nan_all_ones},
    {DType::bf16, "bf16", "bf16", kFloat, 16, 8, 7, 127, Specials::ieee},
    {DType::f16, "f16", "f16", kFloat, 16, 5, 10, 15, Specials::ieee},
    {DType::f32, "f32", "f32", kFloat, 32, 8, 23, 127, Specials::ieee},
    {DType::f64, "f64", "f64", kFloat, 64, 11, 52, 1023, Specials::ieee},
    {DType::c64, "c64", "complex<f32>", kComplex, 64},
    {DType::c128, "c128", "complex<f64>", kComplex, 128},
});

constexpr const ElementType& info(DType dtype) {
  return kElementTypes[static_cast<std::size_t>(dtype)];
}

// The type of a complex number's parts; any other type is its own.
constexpr DType part_type(DType dtype) {
  if (dtype == DType::c64) return DType::f32;
  return dtype == DType::c128 ? DType::f64 : dtype;
}

// Throws `malformed`, with the nearest name.
DType parse_dtype(std::string_view name);

// Whether a computation on `to` may stand in for one on `from`: the same kind, and no narrower.
bool is_promotable(DType from, DType to);

}  // namespace optruth

template <>
struct fmt::formatter<optruth::DType> {
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
  static auto format(optruth::DType dtype, fmt::format_context& context) {
    return fmt::format_to(context.out(), "{}", optruth::name(dtype));
  }
};
