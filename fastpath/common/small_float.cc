#include "fastpath/common/small_float.h"

#include <algorithm>

#include "spec/types/element_type.h"

namespace optruth::fast {

SmallFloat::SmallFloat(DType dtype) {
  const ElementType& type = info(dtype);
  mantissa_bits_ = type.mantissa_bits;
  bias_ = type.bias;
  finite_count_ = 1 << (type.exponent_bits + type.mantissa_bits);
  patterns_ = finite_count_ - 1;
  sign_ = type.has_sign() ? finite_count_ : 0;
  negative_zero_ = type.specials == Specials::nan_negative_zero ? 0 : sign_;
  nan_ = sign_;
  if (type.specials == Specials::ieee) {
    infinity_ = finite_count_ -= 1 << mantissa_bits_;
    nan_ = infinity_ + (1 << (mantissa_bits_ - 1));
  } else if (type.specials == Specials::nan_all_ones) {
    nan_ = --finite_count_;
  }
  positive_overflow_ = negative_overflow_ = nan_;
  if (type.specials == Specials::ieee || type.specials == Specials::none) {
    positive_overflow_ = std::min(finite_count_, patterns_);
    negative_overflow_ = positive_overflow_ | sign_;
  }
}

}  // namespace optruth::fast
