#include "fastpath/cpu/scatter/element_sums.h"

#include "fastpath/cpu/combine_scalars.h"
#include "fastpath/cpu/prefetch.h"

namespace optruth::cpu {
namespace {

// Indices are read without their sign, so a negative one is too large.
template <class Stored, class Index>
std::int64_t sum_elements(const ElementSums& given) {
  constexpr std::int64_t kBatch = 8;
  ElementSums work = given;
  auto* const out = reinterpret_cast<Stored*>(work.out);
  const auto* const updates = reinterpret_cast<const Stored*>(work.updates);
  const auto* const indices = reinterpret_cast<const Index*>(work.indices);
  std::int64_t first = 0;
  for (; first + kBatch <= work.count; first += kBatch) {
    prefetch_line(work.indices + first * sizeof(Index) + kPrefetchBytes);
    prefetch_line(work.updates + first * sizeof(Stored) + kPrefetchBytes);
    work.next_out.fetch(0, kBatch);
    work.next_out.start += kBatch * work.next_out.step;
#pragma GCC unroll 8
    for (std::int64_t j = 0; j < kBatch; ++j) {
      const std::uint64_t index = indices[first + j];
      if (index > work.last_start) [[unlikely]]
        return first + j;
      add_in_place(out[index + work.offsets[first + j]], updates[first + j]);
    }
  }
  for (; first < work.count && indices[first] <= work.last_start; ++first) {
    add_in_place(out[std::uint64_t{indices[first]} + work.offsets[first]], updates[first]);
  }
  return first;
}

}  // namespace

SumElements element_sum_loop(DType dtype, std::int64_t index_bytes) {
  if (index_bytes != 4 && index_bytes != 8) return nullptr;
  const auto of = [&]<class T>() -> SumElements {
    return index_bytes == 4 ? sum_elements<T, std::uint32_t> : sum_elements<T, std::uint64_t>;
  };
  if (dtype == DType::f32) return of.operator()<float>();
  if (dtype == DType::f64) return of.operator()<double>();
  if (dtype == DType::s32) return of.operator()<std::uint32_t>();
  return dtype == DType::s64 ? of.operator()<std::uint64_t>() : nullptr;
}

}  // namespace optruth::cpu
