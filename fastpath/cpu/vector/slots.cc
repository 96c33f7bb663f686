#include "fastpath/cpu/slots.h"

#include <bit>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/slots.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"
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

// Nearly always every index is in range, and then its low half will do.
template <class Index, bool kClamps>
HWY_FLATTEN bool read_single_slots(const Slots& layout, const std::byte* from, std::int64_t count,
                                   Slot* slots) {
#if OPTRUTH_HAS_VECTORS
  const hn::CappedTag<Slot, 8> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  const auto* const words = reinterpret_cast<const Slot*>(from);
  const auto stride = hn::Set(d, layout.strides[0]);
  auto greatest = hn::Zero(d);
  auto high_bits = hn::Zero(d);
  const auto read = [&](std::int64_t i) {
    auto indices = hn::LoadU(d, words + i * (sizeof(Index) / sizeof(Slot)));
    if constexpr (sizeof(Index) == 8) {
      const auto later = hn::LoadU(d, words + 2 * i + lanes);
      high_bits = hn::Or(high_bits, hn::Or(indices, later));
      indices = hn::ConcatEven(d, later, indices);
    }
    greatest = hn::Max(greatest, indices);
    hn::StoreU(hn::Mul(indices, stride), d, slots + i);
  };
  if (count >= lanes && std::endian::native == std::endian::little) {
    for (std::int64_t i = 0; i < count - lanes; i += lanes) read(i);
    read(count - lanes);
    if (hn::AllFalse(d, hn::Gt(greatest, hn::Set(d, layout.last_starts[0]))) &&
        hn::AllTrue(d, hn::Eq(hn::OddEven(high_bits, hn::Zero(d)), hn::Zero(d))))
      return true;
  }
#endif
  return read_slots<Index, 1, kClamps>(layout, from, count, slots);
}

template <class Index, bool kClamps>
Reader reader_of_length(std::int64_t components) {
  if (components == 1) return read_single_slots<Index, kClamps>;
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
  const hn::CappedTag<Slot, 8> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  if (count < lanes) {
    const auto [least, greatest] = std::minmax_element(slots, slots + count);
    return {*least, *greatest};
  }
  auto least = hn::LoadU(d, slots + count - lanes);
  auto greatest = least;
  for (std::int64_t i = 0; i < count - lanes; i += lanes) {
    least = hn::Min(least, hn::LoadU(d, slots + i));
    greatest = hn::Max(greatest, hn::LoadU(d, slots + i));
  }
  return {hn::GetLane(hn::MinOfLanes(d, least)), hn::GetLane(hn::MaxOfLanes(d, greatest))};
}

// Writes carried(i) for each i where `keeps` holds. Both take a tag, and give a vector from i.
template <class Keeps, class Carried>
HWY_INLINE std::int64_t compress(std::int64_t count, Slot* kept, const Keeps& keeps,
                                 const Carried& carried) {
  const hn::CappedTag<Slot, 16> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  std::int64_t found = 0;
  std::int64_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    const auto mask = keeps(d, i);
    hn::StoreU(masked_first<false>(carried(d, i), mask), d, kept + found);
    found += static_cast<std::int64_t>(hn::CountTrue(d, mask));
  }
  for (const hn::CappedTag<Slot, 1> one; i < count; ++i) {
    kept[found] = hn::GetLane(carried(one, i));
    found += static_cast<std::int64_t>(hn::CountTrue(one, keeps(one, i)));
  }
  return found;
}

template <class D>
HWY_INLINE hn::Vec<D> places_from(D d, std::int64_t first) {
  return hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<Slot>(first)));
}

HWY_FLATTEN std::int64_t keep(const Slot* slots, std::int64_t count, Range wanted,
                              const Slot* carried, Slot* kept) {
  const auto is_wanted = [slots, first = static_cast<Slot>(wanted.begin),
                          span = static_cast<Slot>(wanted.size())](auto d, std::int64_t i) {
    return hn::Lt(hn::Sub(hn::LoadU(d, slots + i), hn::Set(d, first)), hn::Set(d, span));
  };
  if (carried == nullptr)
    return compress(count, kept, is_wanted,
                    [](auto d, std::int64_t i) { return places_from(d, i); });
  return compress(count, kept, is_wanted,
                  [carried](auto d, std::int64_t i) { return hn::LoadU(d, carried + i); });
}

HWY_FLATTEN std::int64_t find_runs(const Slot* slots, std::int64_t count, Slot* ends) {
  const std::int64_t changes = compress(
      count - 1, ends,
      [slots](auto d, std::int64_t i) {
        return hn::Not(hn::Eq(hn::LoadU(d, slots + i), hn::LoadU(d, slots + i + 1)));
      },
      [](auto d, std::int64_t i) { return places_from(d, i + 1); });
  ends[changes] = static_cast<Slot>(count);
  return changes + 1;
}

HWY_FLATTEN SlotOrder find_order(const Slot* slots, std::int64_t count) {
  std::int32_t changes = 0;
  std::int32_t descents = 0;
  for (std::int64_t i = 1; i < count; ++i) {
    changes += slots[i] != slots[i - 1] ? 1 : 0;
    descents |= static_cast<std::int32_t>(slots[i] - slots[i - 1]);
  }
  return {changes + 1, descents >= 0};
}

HWY_FLATTEN void spread(const Slot* slots, std::int64_t count, std::int64_t pitch,
                        std::int64_t base, std::int64_t* __restrict offsets) {
  std::int64_t i = 0;
#if OPTRUTH_HAS_VECTORS
  if (const auto narrow = static_cast<Slot>(pitch); narrow == pitch) {
    const hn::CappedTag<std::uint64_t, 4> d;
    const hn::Repartition<Slot, decltype(d)> halves;
    const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
#pragma GCC unroll 2
    for (; i + lanes <= count; i += lanes) {
      const auto wide = hn::PromoteTo(d, hn::LoadU(hn::Rebind<Slot, decltype(d)>(), slots + i));
      hn::StoreU(hn::Add(hn::MulEven(hn::BitCast(halves, wide), hn::Set(halves, narrow)),
                         hn::Set(d, base)),
                 d, reinterpret_cast<std::uint64_t*>(offsets + i));
    }
  }
#endif
  for (; i < count; ++i) offsets[i] = base + slots[i] * pitch;
}

SlotLoops pick_loops(DType type, std::int64_t components, bool clamps) {
  return {
      pick_reader(type, components, clamps), shift, summarize, keep, find_order, find_runs, spread};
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
