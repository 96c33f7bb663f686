#include "fastpath/cpu/sort/keys.h"

#include <algorithm>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/keys.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Key>
HWY_INLINE Key mirrored(Key x, Key magnitude) {
  return x ^ (x >> std::numeric_limits<Key>::digits & magnitude);
}

template <class Word, class Key>
HWY_FLATTEN Oddities make_keys(const KeyForm& form, const std::byte* elements, std::int64_t count,
                               Key* __restrict keys) {
  const auto* const words = reinterpret_cast<const Word*>(elements);
  const auto magnitude = static_cast<Key>(form.magnitude);
  const auto flip = static_cast<Key>(form.flip);
  if (form.infinity == 0) {
    for (std::int64_t i = 0; i < count; ++i) keys[i] = mirrored<Key>(words[i], magnitude) ^ flip;
    return {};
  }
  Key largest = 0;
  Key lowest = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const Key word = words[i];
    largest = std::max<Key>(largest, word & magnitude);
    lowest = std::min(lowest, word);
    keys[i] = ((word & magnitude) == 0 ? 0 : mirrored(word, magnitude)) ^ flip;
  }
  return {largest > form.infinity, lowest == ~magnitude};
}

Oddities look_up_keys(const KeyForm& form, const std::byte* elements, std::int64_t count,
                      std::int32_t* __restrict keys) {
  std::int32_t largest = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    keys[i] = form.table[static_cast<std::uint8_t>(elements[i])];
    largest = std::max(largest, keys[i]);
  }
  return {largest == KeyForm::kNanKey};
}

template <class Word, class Key>
HWY_FLATTEN void restore(const KeyForm& form, const Key* __restrict keys, std::int64_t count,
                         std::byte* elements) {
  auto* const words = reinterpret_cast<Word*>(elements);
  const auto magnitude = static_cast<Key>(form.magnitude);
  const auto flip = static_cast<Key>(form.flip);
  for (std::int64_t i = 0; i < count; ++i)
    words[i] = static_cast<Word>(mirrored<Key>(keys[i] ^ flip, magnitude));
}

template <class Key>
HWY_FLATTEN void lower(Key* __restrict minima, const Key* keys, std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) minima[i] = std::min(minima[i], keys[i]);
}

template <class Key>
HWY_FLATTEN std::int64_t find(const Key* keys, std::int64_t count, Key limit,
                              std::uint16_t* places) {
  const hn::CappedTag<Key, 32> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  std::int64_t found = 0;
  std::int64_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    std::uint64_t wanted = 0;
    hn::StoreMaskBits(d, hn::Not(hn::Gt(hn::LoadU(d, keys + i), hn::Set(d, limit))),
                      reinterpret_cast<std::uint8_t*>(&wanted));
    for (; wanted != 0; wanted &= wanted - 1) places[found++] = i + std::countr_zero(wanted);
  }
  for (; i < count; ++i) {
    if (keys[i] <= limit) places[found++] = i;
  }
  return found;
}

template <class Key>
HWY_FLATTEN bool take_least(Key* keys, std::int64_t count, std::int64_t k, std::int64_t* places) {
  constexpr Key kTaken = std::numeric_limits<Key>::max();
  const hn::CappedTag<Key, KeyLoops<Key>::kPadding> d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  hn::StoreU(hn::Set(d, kTaken), d, keys + count);
  for (std::int64_t taken = 0; taken < k; ++taken) {
    auto least = hn::Set(d, kTaken);
    for (std::int64_t i = 0; i < count; i += lanes) least = hn::Min(least, hn::LoadU(d, keys + i));
    least = hn::MinOfLanes(d, least);
    if (hn::GetLane(least) == kTaken) return false;
    // Without a branch on where it lies.
    auto first = hn::Set(d, kTaken);
    auto at = hn::Iota(d, 0);
    for (std::int64_t i = 0; i < count; i += lanes, at = hn::Add(at, hn::Set(d, lanes)))
      first = hn::Min(first, hn::IfThenElse(hn::Eq(hn::LoadU(d, keys + i), least), at, first));
    places[taken] = hn::GetLane(hn::MinOfLanes(d, first));
    keys[places[taken]] = kTaken;
  }
  return true;
}

template <class Key>
HWY_FLATTEN int pack(const Key* keys, std::int64_t count, int position_bits,
                     std::int64_t* __restrict packed) {
  int dropped = 0;
  std::int64_t least = 0;
  if (std::numeric_limits<Key>::digits + position_bits > 63) {
    Key low = keys[0];
    Key high = keys[0];
    for (std::int64_t i = 0; i < count; ++i)
      low = std::min(low, keys[i]), high = std::max(high, keys[i]);
    least = low;
    const std::uint64_t spread = static_cast<std::uint64_t>(high) - least;
    dropped = std::max(static_cast<int>(std::bit_width(spread)) + position_bits - 63, 0);
  }
  for (std::int64_t i = 0; i < count; ++i)
    packed[i] = static_cast<std::int64_t>((static_cast<std::uint64_t>(keys[i]) - least) >>
                                          dropped << position_bits) |
                i;
  return dropped;
}

template <class Word, class Key>
constexpr KeyLoops<Key> kLoops = {
    make_keys<Word, Key>, restore<Word, Key>, lower<Key>, find<Key>, pack<Key>, take_least<Key>};

KeyLoops<std::int32_t> narrow_loops(std::int64_t bytes) {
  using Key = std::int32_t;
  if (bytes == 1) return {look_up_keys, nullptr, lower<Key>, find<Key>, pack<Key>, take_least<Key>};
  return bytes == 2 ? kLoops<std::int16_t, Key> : kLoops<Key, Key>;
}

KeyLoops<std::int64_t> wide_loops() { return kLoops<std::int64_t, std::int64_t>; }

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(narrow_loops);
HWY_EXPORT(wide_loops);

template <>
KeyLoops<std::int32_t> key_loops(DType dtype) {
  return HWY_DYNAMIC_DISPATCH(narrow_loops)(byte_width(dtype));
}

template <>
KeyLoops<std::int64_t> key_loops(DType /*dtype*/) {
  return HWY_DYNAMIC_DISPATCH(wide_loops)();
}

}  // namespace optruth::cpu
#endif
