#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace optruth {

// Element types, by their HLO names. `pred` and types under 8 bits take a byte each. Later
// releases add types, and may renumber them: store their names.
enum class DType : std::uint8_t {
  pred,
  s2,
  s4,
  s8,
  s16,
  s32,
  s64,
  u2,
  u4,
  u8,
  u16,
  u32,
  u64,
  f4e2m1fn,
  f6e2m3fn,
  f6e3m2fn,
  f8e3m4,
  f8e4m3,
  f8e4m3fn,
  f8e4m3fnuz,
  f8e4m3b11fnuz,
  f8e5m2,
  f8e5m2fnuz,
  f8e8m0fnu,
  bf16,
  f16,
  f32,
  f64,
  c64,
  c128,
};

std::string_view name(DType dtype);
std::int64_t byte_width(DType dtype);

using Dims = std::vector<std::int64_t>;

// An element type and extents. Every size and stride of a Shape fits in std::int64_t.
class Shape {
 public:
  Shape() = default;
  // Throws `invalid` for a negative extent, and `limit` for a rank or size that is too large.
  Shape(DType dtype, Dims dims);

  DType dtype() const { return dtype_; }
  const Dims& dims() const { return dims_; }
  std::int64_t dim(std::int64_t axis) const { return dims_[static_cast<std::size_t>(axis)]; }
  std::int64_t rank() const { return static_cast<std::int64_t>(dims_.size()); }
  std::int64_t elements() const { return elements_; }
  std::int64_t bytes() const { return elements_ * byte_width(dtype_); }

  bool operator==(const Shape&) const = default;

 private:
  DType dtype_ = DType::f32;
  Dims dims_;
  std::int64_t elements_ = 1;
};

// As in HLO: "f32[2,3]".
std::string to_string(const Shape& shape);

}  // namespace optruth
