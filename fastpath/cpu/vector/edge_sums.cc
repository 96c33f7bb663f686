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

// The width is more than kFull vectors of kLanes, and kAll numbers the vectors. With a loop or a
// lambda in place of these expansions, the compiler keeps a wide row in memory.
template <std::size_t kLanes, std::size_t kFull, class Vectors>
class RowOfSums;

template <std::size_t kLanes, std::size_t kFull, std::size_t... kAll>
class RowOfSums<kLanes, kFull, std::index_sequence<kAll...>> {
 public:
  static constexpr std::size_t kVectors = sizeof...(kAll);
  static constexpr std::size_t kBytes = kVectors * kLanes * sizeof(float);

  // In edges.
  static constexpr std::int64_t kAhead = std::clamp<std::int64_t>(
      4 * kPrefetchBytes / kBytes, 8, kBytes <= kCacheLine ? EdgeSums::kMostAhead : 16);

  explicit RowOfSums(std::size_t width) : last_(kVectors == 1 ? 0 : width - kLanes) {}

  HWY_INLINE void load(const float* row) { ((sums_[kAll] = part<kAll>(row)), ...); }
  template <bool kCanonical>
  HWY_INLINE void store(float* row) const {
    (hn::StoreU(kCanonical ? with_canonical_nans(sums_[kAll]) : sums_[kAll], kTag,
                row + place<kAll>()),
     ...);
  }
  HWY_INLINE void finish(float* row, bool streams) const {
    if (!streams) [[likely]]
      return store<true>(row);
    (hn::Stream(with_canonical_nans(sums_[kAll]), kTag, row + place<kAll>()), ...);
  }
  HWY_INLINE void add(const float* row) {
    ((sums_[kAll] = hn::Add(sums_[kAll], part<kAll>(row))), ...);
  }
  HWY_INLINE void add(const float* row, float weight) {
    ((sums_[kAll] = hn::Add(sums_[kAll], hn::Mul(hn::Set(kTag, weight), part<kAll>(row)))), ...);
  }
  // A row that `straddles` may end in one more cache line.
  template <Level kLevel>
  HWY_INLINE void fetch(const float* row, bool straddles) const {
    ((kAll * kLanes * sizeof(float) % kCacheLine == 0 ? prefetch_line<kLevel>(row + kAll * kLanes)
                                                      : void()),
     ...);
    if (straddles) [[unlikely]]
      prefetch_line<kLevel>(row + last_ + kLanes - 1);
  }

 private:
  using Tag = hn::CappedTag<float, kLanes>;
  static constexpr Tag kTag{};

  template <std::size_t kVector>
  HWY_INLINE std::size_t place() const {
    if (kVector + 1 == kVectors) return last_;
    return kVector < kFull || kVector * kLanes < last_ ? kVector * kLanes : last_;
  }
  template <std::size_t kVector>
  HWY_INLINE hn::Vec<Tag> part(const float* row) const {
    return hn::LoadU(kTag, row + place<kVector>());
  }

  std::size_t last_;
  hn::Vec<Tag> sums_[kVectors];  // NOLINT(modernize-avoid-c-arrays)
};

// As a number, since a later index is not checked yet.
HWY_INLINE const float* unchecked_row(const float* first, std::uint64_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const float*>(reinterpret_cast<std::uintptr_t>(first) +
                                        offset * sizeof(float));
}

template <class Row>
HWY_NOINLINE void fill_rows_before(std::int64_t end, EdgeSums& work) {
  Row row(work.width);
  for (std::int64_t i = work.filled; i < end; ++i) {
    row.load(work.starts + i * work.start_pitch);
    row.template store<false>(work.sums + i * work.width);
  }
}

template <class Row>
HWY_INLINE bool rows_straddle(const EdgeSums& work) {
  return (reinterpret_cast<std::uintptr_t>(work.source) | work.source_pitch * sizeof(float)) %
             std::min<std::size_t>(Row::kBytes, kCacheLine) !=
         0;
}

// Indices are read without their sign, so a negative one is too large. What a run needs only once
// stays in `work`, or else the compiler parks integers in vector registers and delays each branch.
template <class Index, bool kWeighted, class Row, EdgeFetch kFetch>
HWY_NOINLINE HWY_FLATTEN void sum_runs(EdgeSums& work) {
  const auto* const targets = reinterpret_cast<const Index*>(work.targets);
  const auto* const sources = reinterpret_cast<const Index*>(work.sources);
  const bool straddles = rows_straddle<Row>(work);
  constexpr bool kPrefetches = kFetch != EdgeFetch::nothing;
  Row sums(work.width);
  std::int64_t k = work.edges.begin;
  while (k < work.edges.end) {
    const Index target = targets[k];
    Index from = sources[k];
    if (target < static_cast<std::uint64_t>(work.owned.begin) ||
        target >= static_cast<std::uint64_t>(work.owned.end) ||
        from >= static_cast<std::uint64_t>(work.source_rows))
      break;
    const auto row = static_cast<std::int64_t>(target);
    if (row < work.filled) {
      sums.load(work.sums + row * work.width);
      if constexpr (kPrefetches) {
        const std::uint64_t later = targets[k + Row::kAhead];
        sums.template fetch<Level::second>(unchecked_row(work.sums, later * work.width), straddles);
      }
    } else {
      if (row > work.filled) [[unlikely]]
        fill_rows_before<Row>(row, work);
      sums.load(work.starts + row * work.start_pitch);
      work.filled = row + 1;
    }
    if (work.must_ascend) work.owned.begin = row;
    if constexpr (kPrefetches) {
      if constexpr (kWeighted) prefetch_line(work.weights + k + kEdgesAhead);
      prefetch_line(targets + k + kEdgesAhead);
      prefetch_line(sources + k + kEdgesAhead);
    }
    do {
      if constexpr (kPrefetches) {
        const std::uint64_t later = sources[k + Row::kAhead];
        const float* const terms = unchecked_row(work.source, later * work.source_pitch);
        if constexpr (kFetch == EdgeFetch::starts) {
          prefetch_line(terms);
          prefetch_line(terms + kCacheLine / sizeof(float));
        } else {
          // More loads can wait for the second level than for the first.
          sums.template fetch<Level::second>(terms, straddles);
        }
      }
      const float* const terms = work.source + static_cast<std::int64_t>(from) * work.source_pitch;
      kWeighted ? sums.add(terms, work.weights[k]) : sums.add(terms);
    } while (++k < work.edges.end && targets[k] == target &&
             (from = sources[k]) < static_cast<std::uint64_t>(work.source_rows));
    sums.finish(work.sums + row * work.width, work.streams);
  }
  work.edges.begin = k;
}

// For narrow rows, whose short runs would spend more on their own loop than on their sums. This one
// goes over the edges, a group at a time, and leaves the last few to sum_runs().
template <class Index, bool kWeighted, class Row>
HWY_NOINLINE HWY_FLATTEN void sum_ascending_groups(EdgeSums& work) {
  constexpr std::int64_t kGroup = 8;
  const std::int64_t k = work.edges.begin;
  const auto* targets = reinterpret_cast<const Index*>(work.targets) + k;
  const auto* sources = reinterpret_cast<const Index*>(work.sources) + k;
  const float* weights = kWeighted ? work.weights + k : nullptr;
  if (work.edges.size() < kGroup) return;
  std::uint64_t target = targets[0];
  // Either all the rows are filled, or none after the first of these.
  const bool is_filled = work.filled >= work.owned.end;
  const std::int64_t least = std::max(work.owned.begin, is_filled ? 0 : work.filled - 1);
  if (target < static_cast<std::uint64_t>(least) ||
      target >= static_cast<std::uint64_t>(work.owned.end))
    return;
  const auto first = static_cast<std::int64_t>(target);
  const float* const starts = is_filled ? work.sums : work.starts;
  const std::int64_t start_pitch = is_filled ? work.width : work.start_pitch;
  fill_rows_before<Row>(first, work);
  Row sums(work.width);
  sums.load(first < work.filled ? work.sums + first * work.width : starts + first * start_pitch);
  const Index* const last_group = targets + (work.edges.size() - kGroup);
  const bool straddles = rows_straddle<Row>(work);
  const float* const source = work.source;
  const std::int64_t pitch = work.source_pitch;
  const auto source_rows = static_cast<std::uint64_t>(work.source_rows);
  // Returns how many edges it took.
  const auto add_group = [&]() -> std::int64_t {
#pragma GCC unroll 8
    for (std::int64_t i = 0; i < kGroup; ++i) {
      const std::uint64_t from = sources[i];
      if (from >= source_rows) [[unlikely]]
        return i;
      if (const std::uint64_t next = targets[i]; next != target) [[unlikely]] {
        if (next < target || next >= static_cast<std::uint64_t>(work.owned.end)) return i;
        sums.finish(work.sums + target * work.width, work.streams);
        if (next > target + 1 && !is_filled) [[unlikely]] {
          for (; target + 1 < next; ++target) {
            sums.load(starts + (target + 1) * start_pitch);
            sums.template store<false>(work.sums + (target + 1) * work.width);
          }
        }
        target = next;
        sums.load(starts + target * start_pitch);
      }
      const float* const terms = source + static_cast<std::int64_t>(from) * pitch;
      kWeighted ? sums.add(terms, weights[i]) : sums.add(terms);
    }
    return kGroup;
  };
  for (std::int64_t taken = kGroup; taken == kGroup && targets <= last_group;) {
    prefetch_line(targets + kEdgesAhead);
    prefetch_line(sources + kEdgesAhead);
    if constexpr (kWeighted) prefetch_line(weights + kEdgesAhead);
    if (work.fetch != EdgeFetch::nothing) {
#pragma GCC unroll 8
      for (std::int64_t i = 0; i < kGroup; ++i) {
        const std::uint64_t later = sources[i + EdgeSums::kMostAhead];
        sums.template fetch<Level::second>(unchecked_row(source, later * pitch), straddles);
      }
    }
    taken = add_group();
    targets += taken, sources += taken, weights += kWeighted ? taken : 0;
  }
  const std::int64_t done = targets - reinterpret_cast<const Index*>(work.targets);
  // A row that took no edge keeps the bits of its NaNs.
  if (done == k) return;
  sums.template store<true>(work.sums + target * work.width);
  work.edges.begin = done;
  work.owned.begin = static_cast<std::int64_t>(target);
  work.filled = std::max(work.filled, work.owned.begin + 1);
}

// Without runs, looking for them would take longer than a narrow row's sum.
template <class Index, class Row>
HWY_NOINLINE HWY_FLATTEN void sum_single_edges(EdgeSums& work) {
  const EdgeSums given = work;
  const auto* const targets = reinterpret_cast<const Index*>(given.targets);
  const auto* const sources = reinterpret_cast<const Index*>(given.sources);
  Row sums(given.width);
  std::int64_t k = given.edges.begin;
  for (; k < given.edges.end; ++k) {
    const std::uint64_t target = targets[k];
    const std::uint64_t from = sources[k];
    if (target >= static_cast<std::uint64_t>(given.owned.end) ||
        from >= static_cast<std::uint64_t>(given.source_rows)) [[unlikely]]
      break;
    if (given.fetch != EdgeFetch::nothing) {
      const std::uint64_t later_target = targets[k + Row::kAhead];
      const std::uint64_t later_source = sources[k + Row::kAhead];
      sums.template fetch<Level::second>(unchecked_row(given.sums, later_target * given.width),
                                         true);
      sums.template fetch<Level::second>(
          unchecked_row(given.source, later_source * given.source_pitch), true);
    }
    float* const row = given.sums + target * given.width;
    sums.load(row);
    sums.add(given.source + static_cast<std::int64_t>(from) * given.source_pitch, given.weights[k]);
    sums.template store<true>(row);
  }
  work.edges.begin = k;
}

template <class Index, bool kWeighted, class Row>
void sum_edges(EdgeSums& work) {
  if constexpr (Row::kVectors <= 2) {
    if (work.must_ascend) sum_ascending_groups<Index, kWeighted, Row>(work);
  }
  using enum EdgeFetch;
  if (work.fetch == nothing) return sum_runs<Index, kWeighted, Row, nothing>(work);
  if constexpr (Row::kBytes > 2 * kCacheLine) {
    if (work.fetch == starts) return sum_runs<Index, kWeighted, Row, starts>(work);
  }
  sum_runs<Index, kWeighted, Row, rows>(work);
}

template <class Index, bool kWeighted, std::size_t kLanes, std::size_t kFull, std::size_t kVectors,
          std::size_t... kMore>
EdgeLoops loop_of_vectors(std::size_t width) {
  using Row = RowOfSums<kLanes, kFull, std::make_index_sequence<kVectors>>;
  if (width <= kVectors * kLanes) {
    EdgeLoops loops{sum_edges<Index, kWeighted, Row>};
    if constexpr (kWeighted && kVectors <= 4) loops.singles = sum_single_edges<Index, Row>;
    return loops;
  }
  if constexpr (sizeof...(kMore) > 0)
    return loop_of_vectors<Index, kWeighted, kLanes, kVectors, kMore...>(width);
  return {};
}

template <class Index, bool kWeighted, std::size_t kLanes = HWY_LANES(float)>
EdgeLoops loop_of_width(std::size_t width) {
  if (width < kLanes) {
    if constexpr (kLanes > 1) return loop_of_width<Index, kWeighted, kLanes / 2>(width);
  }
  if constexpr (kLanes < HWY_LANES(float)) {
    return loop_of_vectors<Index, kWeighted, kLanes, 0, 1, 2>(width);
  } else if constexpr (OPTRUTH_HAS_AVX512) {
    return loop_of_vectors<Index, kWeighted, kLanes, 0, 1, 2, 3, 4, 6, 7, 8, 12, 16>(width);
  } else {
    return loop_of_vectors<Index, kWeighted, kLanes, 0, 1, 2, 4, 6, 8, 12>(width);
  }
}

EdgeLoops pick_loop(std::int64_t width, std::int64_t index_bytes, bool is_weighted) {
  if (index_bytes == 4)
    return is_weighted ? loop_of_width<std::uint32_t, true>(width)
                       : loop_of_width<std::uint32_t, false>(width);
  return is_weighted ? loop_of_width<std::uint64_t, true>(width)
                     : loop_of_width<std::uint64_t, false>(width);
}

#else

EdgeLoops pick_loop(std::int64_t /*width*/, std::int64_t /*index_bytes*/, bool /*is_weighted*/) {
  return {};
}

#endif

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);

EdgeLoops edge_loops(std::int64_t width, std::int64_t index_bytes, bool is_weighted) {
  return HWY_DYNAMIC_DISPATCH(pick_loop)(width, index_bytes, is_weighted);
}

}  // namespace optruth::cpu
#endif
