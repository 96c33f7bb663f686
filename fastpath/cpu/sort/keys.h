// Signed integers that ascend in the order that a sort wants of its elements: of 64 bits for
// elements of that size, and of 32 for the smaller ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "optruth/shape.h"

namespace optruth::cpu {

struct KeyForm {
  enum class Floats : std::uint8_t {
    compared,  // The zeros tie, and a NaN has no place.
    total_order
  };
  KeyForm(DType dtype, bool descends, Floats floats);

  // For the key of a float that is compared.
  bool is_nan(std::int64_t key) const {
    return infinity != 0 ? std::max(key, ~key) > infinity : key == kNanKey;
  }

  // With its sign extended, a negative element has the bits of `magnitude` inverted, and then any
  // element those of `flip`.
  std::int64_t magnitude = 0;
  std::int64_t flip = 0;
  // Of compared floats alone. A larger magnitude is a NaN.
  std::int64_t infinity = 0;
  // One-byte elements have their keys looked up instead.
  static constexpr std::int32_t kNanKey = INT32_MAX;
  std::array<std::int32_t, 256> table{};
};

struct Oddities {
  bool nan = false;
  bool negative_zero = false;  // It has the key of +0.
};

template <class Key>
struct KeyLoops {
  Oddities (*make)(const KeyForm& form, const std::byte* elements, std::int64_t count, Key* keys);
  // The other way. Null for elements of one byte.
  void (*restore)(const KeyForm& form, const Key* keys, std::int64_t count, std::byte* elements);
  // minima[i] becomes the lesser of itself and keys[i].
  void (*lower)(Key* minima, const Key* keys, std::int64_t count);
  // Writes each i for which keys[i] <= limit, in order, and returns how many there are.
  std::int64_t (*find)(const Key* keys, std::int64_t count, Key limit, std::uint16_t* places);
  // Gives each key's leading bits, above its position in the low `position_bits`. Returns how many
  // bits of the keys are left out. `packed` does not overlap the keys.
  int (*pack)(const Key* keys, std::int64_t count, int position_bits, std::int64_t* packed);
  // Writes the places of the k least keys, in stable order, and spoils the keys and kPadding more.
  // Returns false if it has come to the greatest key that there is, which marks those it has taken.
  bool (*take_least)(Key* keys, std::int64_t count, std::int64_t k, std::int64_t* places);
  static constexpr std::size_t kPadding = 16;
};

template <class Key>
KeyLoops<Key> key_loops(DType dtype);
template <>
KeyLoops<std::int32_t> key_loops(DType dtype);
template <>
KeyLoops<std::int64_t> key_loops(DType dtype);

}  // namespace optruth::cpu
