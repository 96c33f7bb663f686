#include "fastpath/cpu/slots.h"

#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/slots.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

// The compiler vectorizes this for each target, in blocks of a fixed length.
template <class Index, int kComponents, bool kClamps>
HWY_FLATTEN bool read_slots(const Slots& layout, const std::byte* from, std::int64_t count,
                            Slot* slots) {
  const auto* const indices = reinterpret_cast<const Index*>(from);
  const auto last_starts = layout.last_starts;
  const auto strides = layout.strides;
  const auto slot_at = [&](std::int64_t i) {
    Slot slot = 0;
    Slot outside = 0;
#pragma GCC unroll 3
    for (int c = 0; c < kComponents; ++c) {
      Index index = indices[i * kComponents + c];
      const auto last = static_cast<Index>(last_starts[c]);
      if constexpr (kClamps) {
        index = index > 0 ? index : 0;
        index = index < last ? index : last;
      } else {
        outside |= index > last ? kNoSlot : 0;
      }
      slot += kComponents == 1 ? static_cast<Slot>(index) : static_cast<Slot>(index) * strides[c];
    }
    return slot | outside;
  };
  constexpr std::int64_t kLength = 64;
  Slot all_bits = 0;
  std::int64_t i = 0;
  for (; i + kLength <= count; i += kLength) {
#pragma GCC ivdep
    for (std::int64_t j = 0; j < kLength; ++j) all_bits |= slots[i + j] = slot_at(i + j);
  }
  for (; i < count; ++i) all_bits |= slots[i] = slot_at(i);
  return all_bits >> 31 == 0;
}

template <class Index, bool kClamps>
Slots::Reader reader_of_length(std::size_t components) {
  if (components == 1) return read_slots<Index, 1, kClamps>;
  return components == 2 ? read_slots<Index, 2, kClamps> : read_slots<Index, 3, kClamps>;
}

// As unsigned numbers, negative indices are too large, so one comparison checks both ends.
template <class Index>
Slots::Reader reader_of_type(std::size_t components, bool clamps) {
  return clamps ? reader_of_length<Index, true>(components)
                : reader_of_length<std::make_unsigned_t<Index>, false>(components);
}

Slots::Reader pick_reader(DType type, std::size_t components, bool clamps) {
  if (type == DType::s32) return reader_of_type<std::int32_t>(components, clamps);
  if (type == DType::u32) return reader_of_type<std::uint32_t>(components, clamps);
  return type == DType::s64 ? reader_of_type<std::int64_t>(components, clamps)
                            : reader_of_type<std::uint64_t>(components, clamps);
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_reader);

Slots::Reader slot_reader(DType index_type, std::size_t components, Slots::Outside outside) {
  return HWY_DYNAMIC_DISPATCH(pick_reader)(index_type, components,
                                           outside == Slots::Outside::clamped);
}

}  // namespace optruth::cpu
#endif
