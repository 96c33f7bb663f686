#include "optruth/shape.h"

#include <algorithm>
#include <utility>

#include "spec/types/element_type.h"
#include "spec/types/limits.h"

namespace optruth {

Shape::Shape(DType dtype, Dims dims) : dtype_(dtype), dims_(std::move(dims)) {
  if (static_cast<std::size_t>(dtype) >= kElementTypes.size()) {
    fail(ErrorKind::malformed, "{} is not an element type", static_cast<int>(dtype));
  }
  if (rank() > kMaxRank) {
    fail(ErrorKind::limit, "rank {} is past the rank limit of {}", rank(), kMaxRank);
  }
  // Extents of 0 count as 1 here, since an empty tensor's strides must not overflow either.
  std::int64_t span = byte_width(dtype);
  for (const std::int64_t extent : dims_) {
    require(extent >= 0, "op.extents-not-negative", "the shape {} has a negative extent", dims_);
    if (__builtin_mul_overflow(span, std::max<std::int64_t>(extent, 1), &span) ||
        span > kMaxExtent) {
      fail(ErrorKind::limit, "the size of {}{} overflows the limit of 2^60 bytes", dtype, dims_);
    }
    elements_ *= extent;
  }
}

std::string to_string(const Shape& shape) {
  return fmt::format("{}{}", shape.dtype(), shape.dims());
}

}  // namespace optruth
