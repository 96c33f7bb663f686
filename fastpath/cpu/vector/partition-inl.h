// Partitioning the lanes of one vector. Highway compiles this once for each target.

#if defined(OPTRUTH_PARTITION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPTRUTH_PARTITION_INL_H
#undef OPTRUTH_PARTITION_INL_H
#else
#define OPTRUTH_PARTITION_INL_H
#endif

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// For each mask of kLanes lanes, where each of a vector's eight words comes from.
template <unsigned kLanes>
inline constexpr auto kPartitions = [] {
  std::array<std::array<std::uint8_t, 8>, 1U << kLanes> table{};
  for (unsigned mask = 0; mask < table.size(); ++mask) {
    unsigned next = 0;
    for (const unsigned wanted : {1U, 0U}) {
      for (std::uint8_t word = 0; word < 8; ++word) {
        if ((mask >> (word * kLanes / 8) & 1) == wanted) table[mask][next++] = word;
      }
    }
  }
  return table;
}();

// The lanes of the mask in their order, and then some others. With kKeepsRest, those are the rest.
template <bool kKeepsRest, class V, class M>
HWY_INLINE V masked_first(V values, M mask) {
  const hn::DFromV<V> d;
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0 copies its own table onto the stack at each call, which is ten times slower.
  std::uint8_t bits = 0;
  hn::StoreMaskBits(d, mask, &bits);
  const hn::Repartition<std::uint32_t, decltype(d)> words;
  const auto places = hn::LoadU(hn::Rebind<std::uint8_t, decltype(words)>(),
                                kPartitions<HWY_LANES(hn::TFromV<V>)>[bits].data());
  return hn::BitCast(d,
                     hn::TableLookupLanes(hn::BitCast(words, values),
                                          hn::IndicesFromVec(words, hn::PromoteTo(words, places))));
#else
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  // As it does here, for lanes of 64 bits.
  if constexpr (sizeof(V) == 64 && sizeof(hn::TFromV<V>) == 8) {
    const __m128i places = _mm_loadu_si64(kPartitions<8>[mask.raw].data());
    return hn::TableLookupLanes(values, {_mm512_maskz_cvtepu8_epi64(0xff, places)});
  }
#endif
  const V first = hn::Compress(values, mask);
  if constexpr (!kKeepsRest || hn::CompressIsPartition<hn::TFromV<V> >::value) {
    return first;
  } else {
    return hn::IfThenElse(hn::FirstN(d, hn::CountTrue(d, mask)), first,
                          hn::Reverse(d, hn::CompressNot(values, mask)));
  }
#endif
}

}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
