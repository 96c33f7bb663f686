#include "fastpath/cpu/sort/keys.h"

#include <algorithm>

#include "fastpath/common/bit_tests.h"
#include "fastpath/common/elements.h"

namespace optruth::cpu {
namespace {

std::int32_t key_of_byte(DType dtype, KeyForm::Floats floats, std::uint8_t bits) {
  if (dtype == DType::s8) return static_cast<std::int8_t>(bits);
  if (!info(dtype).is(kFloat)) return fast::SmallInteger(dtype).load(bits);
  const auto place = static_cast<std::int32_t>(fast::TotalOrder(dtype).key(bits));
  if (floats == KeyForm::Floats::total_order) return place;
  const double value = fast::SmallFloat(dtype).load(bits);
  if (std::isnan(value)) return KeyForm::kNanKey;
  return value == 0 ? 0 : place;
}

}  // namespace

KeyForm::KeyForm(DType dtype, bool descends, Floats floats) {
  const ElementType& type = info(dtype);
  if (type.bytes() == 1) {
    for (int bits = 0; bits < 256; ++bits) {
      const std::int32_t key = key_of_byte(dtype, floats, bits);
      table[bits] = descends && key != kNanKey ? ~key : key;
    }
    return;
  }
  const auto below_sign = static_cast<std::int64_t>(type.mask() >> 1);
  if (type.is(kFloat)) magnitude = below_sign;
  if (type.is(kFloat) && floats == Floats::compared)
    infinity = below_sign >> type.mantissa_bits << type.mantissa_bits;
  flip = (type.is(kUnsigned) ? ~below_sign : 0) ^ (descends ? -1 : 0);
}

}  // namespace optruth::cpu
