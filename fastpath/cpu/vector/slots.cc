#include "fastpath/cpu/slots.h"

#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/slots.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/partition-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

using Reader = decltype(SlotLoops::read);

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
      slot += static_cast<Slot>(index) * strides[c];
    }
    return slot | outside;
  };
  Slot all_bits = 0;
#pragma GCC ivdep
  for (std::int64_t i = 0; i < count; ++i) all_bits |= slots[i] = slot_at(i);
  return all_bits >> 31 == 0;
}

template <class Index, bool kClamps>
Reader reader_of_length(std::int64_t components) {
  if (components == 1) return read_slots<Index, 1, kClamps>;
  return components == 2 ? read_slots<Index, 2, kClamps> : read_slots<Index, 3, kClamps>;
}

// As unsigned numbers, negative indices are too large, so one comparison checks both ends.
template <class Index>
Reader reader_of_type(std::int64_t components, bool clamps) {
  return clamps ? reader_of_length<Index, true>(components)
                : reader_of_length<std::make_unsigned_t<Index>, false>(components);
}

Reader pick_reader(DType type, std::int64_t components, bool clamps) {
  if (type == DType::s32) return reader_of_type<std::int32_t>(components, clamps);
  if (type == DType::u32) return reader_of_type<std::uint32_t>(components, clamps);
  return type == DType::s64 ? reader_of_type<std::int64_t>(components, clamps)
                            : reader_of_type<std::uint64_t>(components, clamps);
}

void shift(Slot* __restrict slots, std::int64_t count, Slot base, const Slot* offsets) {
  for (std::int64_t i = 0; i < count; ++i)
    slots[i] = (slots[i] + base + offsets[i]) | -(slots[i] >> 31);
}

HWY_FLATTEN SlotSummary summarize(const Slot* slots, std::int64_t count) {
  Slot least = slots[0];
  Slot greatest = slots[0];
  std::int32_t changes = 0;
  for (std::int64_t i = 1; i < count; ++i) {
    least = std::min(least, slots[i]);
    greatest = std::max(greatest, slots[i]);
  }
  for (std::int64_t i = 1; i < count; ++i) changes += slots[i] != slots[i - 1] ? 1 : 0;
  return {least, greatest, changes};
}

HWY_FLATTEN std::int64_t keep(const Slot* slots, std::int64_t count, Range wanted,
                              std::uint32_t* places) {
  const hn::CappedTag<Slot, 16> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  const auto first = static_cast<Slot>(wanted.begin);
  const auto span = static_cast<Slot>(wanted.size());
  std::int64_t kept = 0;
  std::int64_t i = 0;
  for (auto at = hn::Iota(d, 0); i + lanes <= count;
       i += lanes, at = hn::Add(at, hn::Set(d, lanes))) {
    const auto keeps =
        hn::Lt(hn::Sub(hn::LoadU(d, slots + i), hn::Set(d, first)), hn::Set(d, span));
    hn::StoreU(masked_first<false>(at, keeps), d, places + kept);
    kept += static_cast<std::int64_t>(hn::CountTrue(d, keeps));
  }
  for (; i < count; ++i) {
    places[kept] = i;
    kept += slots[i] - first < span ? 1 : 0;
  }
  return kept;
}

SlotLoops pick_loops(DType type, std::int64_t components, bool clamps) {
  return {pick_reader(type, components, clamps), shift, summarize, keep};
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loops);

SlotLoops slot_loops(DType index_type, std::int64_t components, Slots::Outside outside) {
  return HWY_DYNAMIC_DISPATCH(pick_loops)(index_type, components,
                                          outside == Slots::Outside::clamped);
}

}  // namespace optruth::cpu
#endif
