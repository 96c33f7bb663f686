// Questions about an element that its bits answer, whatever its type.
#pragma once

#include <cstdint>

#include "fastpath/common/portable.h"
#include "spec/types/element_type.h"

namespace optruth::fast {

// Gives integers that order as floats do in the total order.
class TotalOrder {
 public:
  explicit TotalOrder(DType dtype)
      : sign_(info(dtype).has_sign() ? std::uint64_t{1} << (info(dtype).bits - 1) : 0),
        magnitude_(info(dtype).mask() & ~sign_),
        // The NaN of a type without -0 has that pattern, but comes first of all.
        negative_zero_(info(dtype).specials == Specials::nan_negative_zero ? magnitude_ + 1 : 0) {}

  OPTRUTH_PORTABLE std::int64_t key(std::uint64_t bits) const {
    const std::uint64_t magnitude = bits & magnitude_;
    if ((bits & sign_) == 0) return static_cast<std::int64_t>(magnitude);
    return static_cast<std::int64_t>(~(magnitude == 0 ? negative_zero_ : magnitude));
  }

 private:
  std::uint64_t sign_;
  std::uint64_t magnitude_;
  std::uint64_t negative_zero_;
};

// An element is not zero if any of these bits is set in a part of it. None for a type without a
// zero.
constexpr std::uint64_t nonzero_bits(DType dtype) {
  const ElementType& type = info(part_type(dtype));
  if (!type.is(kFloat)) return type.mask();
  if (!type.has_sign()) return 0;
  return type.mask() >> (type.specials == Specials::nan_negative_zero ? 0 : 1);
}

}  // namespace optruth::fast
