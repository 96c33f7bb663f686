// As in folds.cc, a row is a few vectors, of which the last may overlap the ones before them.
#include "fastpath/cpu/scatter/edge_sums.h"

#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/tuning.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/edge_sums.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

#if OPTRUTH_HAS_VECTOR_ARRAYS

// How far ahead the lists are prefetched.
constexpr std::int64_t kEdgesAhead = 128;

// The width is more than kFull vectors of kLanes, and at most kVectors. Indices are read without
// their sign, so a negative one is too large.
template <class Index, bool kWeighted, std::size_t kLanes, std::size_t kFull, std::size_t kVectors>
HWY_FLATTEN void sum_edges(EdgeSums& given) {
  const hn::CappedTag<float, kLanes> d;
  const EdgeSums work = given;
  const auto* const targets = reinterpret_cast<const Index*>(work.targets);
  const auto* const sources = reinterpret_cast<const Index*>(work.sources);
  const std::size_t width = kVectors == 1 ? kLanes : work.width;
  const auto place = [last = width - kLanes](std::size_t v) {
    return v < kFull ? v * kLanes : std::min(v * kLanes, last);
  };
  const auto source_rows = static_cast<std::uint64_t>(work.source_rows);
  const std::uint64_t pitch = work.source_pitch * sizeof(float);
  // As numbers, since a later index is not checked yet.
  const auto first_sums = reinterpret_cast<std::uintptr_t>(work.sums);
  const auto source = reinterpret_cast<std::uintptr_t>(work.source);
  const bool straddles =
      (source | pitch) % std::min<std::size_t>(kVectors * kLanes * 4, kCacheLine) != 0;
  const auto fetch_row = [&](std::uintptr_t address) {
    const auto* const row =
        reinterpret_cast<const std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors * kLanes * sizeof(float); i += kCacheLine)
      prefetch_line(row + i);
    if (straddles) prefetch_line(row + width * sizeof(float) - 1);
  };
  std::int64_t k = work.edges.begin;
  auto filled = static_cast<std::uint64_t>(work.filled);
  hn::Vec<decltype(d)> sums[kVectors];  // NOLINT(modernize-avoid-c-arrays)
  const auto load_row = [&](const float* row) {
#pragma GCC unroll 16
    for (std::size_t v = 0; v < kVectors; ++v) sums[v] = hn::LoadU(d, row + place(v));
  };
  const auto sum_runs = [&]<bool kPrefetches>() {
    for (std::uint64_t lowest = work.owned.begin; k < work.edges.end;) {
      const Index target = targets[k];
      Index from = sources[k];
      if (target < lowest || target >= static_cast<std::uint64_t>(work.owned.end) ||
          from >= source_rows)
        return;
      for (; filled < target; ++filled) {
        load_row(work.starts + filled * work.start_pitch);
#pragma GCC unroll 16
        for (std::size_t v = 0; v < kVectors; ++v)
          hn::StoreU(sums[v], d, work.sums + filled * width + place(v));
      }
      float* const out = work.sums + target * width;
      if constexpr (kPrefetches) {
        fetch_row(first_sums + targets[k + work.ahead] * width * sizeof(float));
        if constexpr (kWeighted) prefetch_line(work.weights + k + kEdgesAhead);
        prefetch_line(targets + k + kEdgesAhead);
        prefetch_line(sources + k + kEdgesAhead);
      }
      load_row(target < filled ? out : work.starts + target * work.start_pitch);
      do {
        if constexpr (kPrefetches) fetch_row(source + sources[k + work.ahead] * pitch);
        const float* const row = work.source + static_cast<std::int64_t>(from) * work.source_pitch;
        auto weight = hn::Zero(d);
        if constexpr (kWeighted) weight = hn::Set(d, work.weights[k]);
#pragma GCC unroll 16
        for (std::size_t v = 0; v < kVectors; ++v) {
          const auto term = hn::LoadU(d, row + place(v));
          sums[v] = hn::Add(sums[v], kWeighted ? hn::Mul(weight, term) : term);
        }
      } while (++k < work.edges.end && targets[k] == target && (from = sources[k]) < source_rows);
#pragma GCC unroll 16
      for (std::size_t v = 0; v < kVectors; ++v)
        hn::StoreU(with_canonical_nans(sums[v]), d, out + place(v));
      if (work.stops_at_descent) lowest = target;
      filled = std::max(filled, std::uint64_t{target} + 1);
    }
  };
  work.ahead == 0 ? sum_runs.template operator()<false>() : sum_runs.template operator()<true>();
  given.edges.begin = k;
  given.filled = static_cast<std::int64_t>(filled);
}

template <class Index, bool kWeighted, std::size_t kLanes, std::size_t kFull, std::size_t kVectors,
          std::size_t... kMore>
SumEdges loop_of_vectors(std::size_t width) {
  if (width <= kVectors * kLanes) return sum_edges<Index, kWeighted, kLanes, kFull, kVectors>;
  if constexpr (sizeof...(kMore) > 0)
    return loop_of_vectors<Index, kWeighted, kLanes, kVectors, kMore...>(width);
  return nullptr;
}

template <class Index, bool kWeighted, std::size_t kLanes = HWY_LANES(float)>
SumEdges loop_of_width(std::size_t width) {
  if (width < kLanes) {
    if constexpr (kLanes > 1) return loop_of_width<Index, kWeighted, kLanes / 2>(width);
  }
  if constexpr (kLanes < HWY_LANES(float)) {
    return loop_of_vectors<Index, kWeighted, kLanes, 0, 1, 2>(width);
  } else if constexpr (OPTRUTH_HAS_AVX512) {
    return loop_of_vectors<Index, kWeighted, kLanes, 0, 1, 2, 4, 6, 8, 12, 16>(width);
  } else {
    return loop_of_vectors<Index, kWeighted, kLanes, 0, 1, 2, 4, 6, 8, 12>(width);
  }
}

SumEdges pick_loop(std::int64_t width, std::int64_t index_bytes, bool is_weighted) {
  if (index_bytes == 4)
    return is_weighted ? loop_of_width<std::uint32_t, true>(width)
                       : loop_of_width<std::uint32_t, false>(width);
  return is_weighted ? loop_of_width<std::uint64_t, true>(width)
                     : loop_of_width<std::uint64_t, false>(width);
}

#else

SumEdges pick_loop(std::int64_t /*width*/, std::int64_t /*index_bytes*/, bool /*is_weighted*/) {
  return nullptr;
}

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

SumEdges edge_sum_loop(std::int64_t width, std::int64_t index_bytes, bool is_weighted) {
  return HWY_DYNAMIC_DISPATCH(pick_loop)(width, index_bytes, is_weighted);
}

}  // namespace optruth::cpu
#endif
