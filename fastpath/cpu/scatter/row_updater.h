#pragma once

#include "fastpath/cpu/combine_scalars.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/scatter/edge_sums.h"
#include "fastpath/cpu/scatter/rows.h"

namespace optruth::cpu {

// A scatter of rows, and its arithmetic.
struct RowPlan : RowScatter {
  explicit RowPlan(RowScatter scatter);

  bool has_long_runs(SlotOrder order, std::int64_t count) const;
  // An update in any order then takes hardly longer than to read its index.
  bool is_light() const {
    return combine_narrow != nullptr && targets.count * bytes <= kFarBytes / 2;
  }

  CombineRuns combine;
  Folder fold;
  CombineScalars combine_narrow = nullptr;  // For updates that are dense.
  EdgeLoops sum_edges;                      // On the op's own indices.
  EdgeLoops sum_slots;
  bool streams_sums = false;  // Of sorted edges.
  std::int64_t bytes = row_bytes();
  // The processor runs far enough ahead by itself over narrow rows in its second-level cache.
  bool reads_far = sources && sources->count * bytes >
                                  (bytes > 2 * kCacheLine ? kCachedBytes / 8 : kCachedBytes);
  bool writes_far = misses_cache(targets);
  // A gather_scatter's source and output fit in a core's own cache together.
  bool stays_in_cache = sources && (sources->count + targets.count) * bytes <= kCachedBytes / 2;
  // The indices and the updates themselves come from memory.
  bool is_long = targets.windows * (targets.index_bytes + (sources ? 0 : bytes)) > kFarBytes;
  Level level =
      level_for(reached(targets) + (sources ? reached(*sources) : targets.windows * bytes) +
                targets.windows * targets.index_bytes);

 private:
  std::int64_t reached(const Slots& slots) const {
    return std::min(slots.count * bytes, slots.windows * std::max(bytes, kCacheLine));
  }
};

// At most kBlock updates, in canonical order.
struct RowUpdates {
  std::int64_t count;
  const Slot* targets;
  // The update of each is row `first_source` + sources[i], of the updates or of the source.
  const Slot* sources;
  std::int64_t first_source = 0;
  const std::byte* weights = nullptr;
  std::int64_t later_sources = 0;  // So many more follow, which may be prefetched.
  // The indices of the next block, or null.
  const std::byte* next_targets = nullptr;
  const std::byte* next_sources = nullptr;
  std::optional<SlotOrder> order{};  // Of the targets, if it is known.
  bool is_whole_block = false;
};

// One thread's work on the rows that it owns. Updates that come in runs are folded in registers,
// and any other is combined in memory. Rows of the operand are copied as the updates reach them, or
// else are read by the fold itself while the targets ascend.
class RowUpdater {
 public:
  RowUpdater(const RowPlan& plan, const Buffers& buffers, Range owned, bool reads_far);
  RowUpdater(const RowUpdater&) = delete;
  RowUpdater& operator=(const RowUpdater&) = delete;
  ~RowUpdater() { copy_up_to(owned_.end); }

  void apply(const RowUpdates& updates);
  // Applies those edges until it meets one that is better left to apply(), and returns that. The
  // plan must have `sum_edges.runs`.
  std::int64_t apply_directly(const Buffers& buffers, Range edges);

 private:
  bool is_uniform() const { return plan_.operand == RowScatter::Operand::uniform; }
  void copy_up_to(std::int64_t row);
  struct EdgeLists {
    const std::byte* targets;
    const std::byte* sources;
    const std::byte* weights;
    std::int64_t length;
    std::int64_t index_bytes;
  };
  EdgeFetch pick_fetch(bool must_ascend) const;
  std::int64_t sum_edges(SumEdges loop, const EdgeLists& lists, Range edges, bool must_ascend);
  std::int64_t sum_unsorted_edges(const EdgeLoops& loops, const EdgeLists& lists, Range edges);
  void fold(const RowUpdates& updates, bool is_fresh);

  const RowPlan& plan_;
  std::byte* out_;
  const std::byte* operand_;
  const std::byte* terms_;
  bool reads_far_;  // The updates lie anywhere, and outside the cache.
  Range owned_;
  std::int64_t copied_;  // The output holds the rows before this one.
  std::array<std::int64_t, kBlock + RowScatter::kMostAhead> sources_;
  alignas(kCacheLine) std::array<std::byte, kLargestWholeRow> uniform_row_;
};

}  // namespace optruth::cpu
