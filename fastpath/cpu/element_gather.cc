#include "fastpath/cpu/element_gather.h"

#include <cstring>

#include "fastpath/common/combiners.h"
#include "fastpath/cpu/prefetch.h"

namespace optruth::cpu {
namespace {

// Indices are read without their sign, so a negative one is too large.
template <std::int64_t kBytes, class Index, bool kHasOffsets, bool kHasStride>
bool gather_with(const ElementGather& work) {
  constexpr std::int64_t kBatch = 8;
  auto [to, table, index_bytes, offsets, count, stride, last_start, next_table, table_step,
        is_long] = work;
  const auto* indices = reinterpret_cast<const Index*>(index_bytes);
  const auto move = [&](std::int64_t i) {
    const std::uint64_t index = indices[i];
    if (index > last_start) [[unlikely]]
      return false;
    const std::uint64_t slot =
        (kHasStride ? index * stride : index) + (kHasOffsets ? offsets[i] : 0);
    std::memcpy(to + i * kBytes, table + slot * kBytes, kBytes);
    return true;
  };
  std::int64_t first = 0;
  for (; first + kBatch <= count; first += kBatch) {
    prefetch_line(index_bytes + first * sizeof(Index) + kPrefetchBytes);
    if (is_long)
      prefetch_line<Level::second>(index_bytes + first * sizeof(Index) + 4 * kPrefetchBytes);
    Upcoming{next_table, table_step, Level::second}.fetch(0, kBatch);
    next_table += kBatch * table_step;
#pragma GCC unroll 8
    for (std::int64_t i = 0; i < kBatch; ++i) {
      if (!move(first + i)) return false;
    }
  }
  for (; first < count; ++first) {
    if (!move(first)) return false;
  }
  return true;
}

template <std::int64_t kBytes, class Index>
bool gather_elements(const ElementGather& work) {
  if (work.offsets == nullptr && work.stride == 1)
    return gather_with<kBytes, Index, false, false>(work);
  if (work.offsets == nullptr) return gather_with<kBytes, Index, false, true>(work);
  return work.stride == 1 ? gather_with<kBytes, Index, true, false>(work)
                          : gather_with<kBytes, Index, true, true>(work);
}

}  // namespace

GatherElements element_gather_loop(std::int64_t element_bytes, std::int64_t index_bytes) {
  if (index_bytes != 4 && index_bytes != 8) return nullptr;
  return fast::with_constant<1L, 2L, 4L, 8L>(element_bytes, [&](auto bytes) -> GatherElements {
    return index_bytes == 4 ? gather_elements<bytes(), std::uint32_t>
                            : gather_elements<bytes(), std::uint64_t>;
  });
}

}  // namespace optruth::cpu
