#include "fastpath/cpu/shuffle.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/shuffle.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTOR_ARRAYS

using Bytes = hn::FixedTag<std::int8_t, Shuffle::kBytes>;

HWY_INLINE hn::Vec<Bytes> load_bytes(const void* from) {
  return hn::LoadU(Bytes(), static_cast<const std::int8_t*>(from));
}

HWY_INLINE void shuffle_bytes(std::byte* to, const std::byte* from, hn::Vec<Bytes> picks,
                              hn::Vec<Bytes> padding) {
  hn::StoreU(
      hn::IfNegativeThenElse(picks, padding, hn::TableLookupBytesOr0(load_bytes(from), picks)),
      Bytes(), reinterpret_cast<std::int8_t*>(to));
}

template <std::size_t... kAll>
void shuffle_from_registers(const Shuffling& work) {
  // A store of bytes might change anything but a local.
  auto [to, to_stride, from, from_stride, count, shuffles, padding_bytes] = work;
  const auto padding = load_bytes(padding_bytes);
  const std::array picks = {load_bytes(shuffles[kAll].picks.data())...};
  const std::array written = {shuffles[kAll].to...};
  const std::array read = {shuffles[kAll].from...};
#pragma GCC unroll 4
  for (; count > 0; --count, to += to_stride, from += from_stride)
    (shuffle_bytes(to + written[kAll], from + read[kAll], picks[kAll], padding), ...);
}

void shuffle_from_list(const Shuffling& work) {
  auto [to, to_stride, from, from_stride, count, shuffles, padding_bytes] = work;
  const auto padding = load_bytes(padding_bytes);
  for (; count > 0; --count, to += to_stride, from += from_stride) {
#pragma GCC unroll 2
    for (const Shuffle& shuffle : shuffles)
      shuffle_bytes(to + shuffle.to, from + shuffle.from, load_bytes(shuffle.picks.data()),
                    padding);
  }
}

ShuffleLoop pick_loop(std::size_t shuffles) {
  constexpr std::array<ShuffleLoop, Shuffling::kMostInRegisters> kFew = {
      shuffle_from_registers<0>, shuffle_from_registers<0, 1>, shuffle_from_registers<0, 1, 2>,
      shuffle_from_registers<0, 1, 2, 3>};
  return shuffles <= kFew.size() ? kFew[shuffles - 1] : shuffle_from_list;
}

#else

ShuffleLoop pick_loop(std::size_t /*shuffles*/) { return nullptr; }

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

ShuffleLoop shuffle_loop(std::size_t shuffles) { return HWY_DYNAMIC_DISPATCH(pick_loop)(shuffles); }

}  // namespace optruth::cpu
#endif
