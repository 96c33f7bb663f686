#include "fastpath/cpu/scatter/counting_sort.h"

#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/scatter/owned_updates.h"

namespace optruth::cpu {
namespace {

struct NextBlock {
  const std::byte* start;
  std::int64_t bytes;
};

// Calls step(i) for each i below `count`. A block of indices is read all at once, which would wait
// for memory, so the next is asked for meanwhile.
template <class Step>
void for_each_prefetching(std::int64_t count, NextBlock next, const Step& step) {
  constexpr std::int64_t kStepsPerLine = 4;
  std::int64_t i = 0;
  for (std::int64_t at = 0; at < next.bytes && i + kStepsPerLine <= count; at += kCacheLine) {
    prefetch_line<Level::second>(next.start + at);
#pragma GCC unroll 4
    for (std::int64_t j = 0; j < kStepsPerLine; ++j) step(i++);
  }
  for (; i < count; ++i) step(i);
}

}  // namespace

CountingSort::CountingSort(const RowPlan& plan)
    : plan_(plan), weight_bytes_(plan.weights ? byte_width(plan.dtype) : 0) {
  layout_.add(plan.targets.count * sizeof(Slot));
  sources_start_ = layout_.add(plan.targets.windows * sizeof(Slot));
  weights_start_ = layout_.add(plan.targets.windows * weight_bytes_);
}

bool CountingSort::suits(const RowPlan& plan) {
  const Slots& targets = plan.targets;
  if (!plan.fold.uses_registers() || targets.batches > 1 ||
      (!plan.sources && plan.bytes > 2 * kPrefetchBytes))
    return false;
  const std::int64_t table_bytes = targets.count * plan.bytes;
  if (table_bytes > (plan.sources ? kNearBytes : smallest_binned_table()))
    return plan.bytes >= kNarrowestSortedRow && targets.windows >= 2 * targets.count;
  // A nearer table is only spared its stores, so that takes wider rows and longer runs.
  return table_bytes > 2 * kTileBytes && 2 * plan.bytes >= 3 * kNarrowestSortedRow &&
         byte_width(plan.dtype) >= 4 && targets.windows >= (plan.sources ? 4 : 8) * targets.count;
}

bool CountingSort::pays_on(const TargetSample& sample) const {
  if (sample.ascends()) return false;
  // A half is rounded at each step, in registers too, so only the table's misses are saved.
  if (byte_width(plan_.dtype) < 4) return !sample.is_skewed();
  // Sorting breaks up the stream of a plain scatter's updates.
  return plan_.sources || !sample.has_hot_row();
}

void CountingSort::apply(const Buffers& buffers, Range owned, std::atomic<Slot>& taken) const {
  auto* const places = reinterpret_cast<Slot*>(buffers.workspace);
  auto* const sources = reinterpret_cast<Slot*>(buffers.workspace + sources_start_);
  std::byte* const weights = buffers.workspace + weights_start_;
  const Range all{0, plan_.targets.windows};
  const Slot own = count_updates(buffers, owned, places);
  const Slot first = taken.fetch_add(own);
  std::exclusive_scan(places + owned.begin, places + owned.end, places + owned.begin, first);
  for_each_owned(plan_, buffers, all, owned, [&](const RowUpdates& updates) {
    SlotBlock at;
    for_each_prefetching(updates.count, {updates.next_targets, kBlock * plan_.targets.index_bytes},
                         [&](std::int64_t i) {
                           at[i] = places[updates.targets[i]]++;
                           prefetch_line<Level::second>(sources + at[i]);
                         });
    const std::int64_t next_bytes = plan_.sources ? kBlock * plan_.sources->index_bytes : 0;
    for_each_prefetching(updates.count, {updates.next_sources, next_bytes}, [&](std::int64_t i) {
      sources[at[i]] = static_cast<Slot>(updates.first_source + updates.sources[i]);
    });
    if (weight_bytes_ == 0) return;
    with_mover(weight_bytes_, [&](const auto move) {
      for (std::int64_t i = 0; i < updates.count; ++i)
        move(weights + at[i] * weight_bytes_, updates.weights + i * weight_bytes_);
    });
  });
  // Each row's place is now where its updates end.
  RowUpdater updater(plan_, buffers, owned, plan_.reads_far || !plan_.sources);
  SlotBlock targets;
  std::int64_t row = owned.begin;
  for_each_block({first, std::int64_t{first} + own}, kBlock, [&](Range block) {
    for (std::int64_t at = block.begin; at < block.end; row += at < block.end ? 1 : 0) {
      const std::int64_t end = std::min<std::int64_t>(places[row], block.end);
      for (; at < end; at += 8) std::fill_n(targets.begin() + (at - block.begin), 8, row);
      at = end;
    }
    updater.apply({block.size(), targets.data(), sources + block.begin, 0,
                   weight_bytes_ == 0 ? nullptr : weights + block.begin * weight_bytes_,
                   std::int64_t{first} + own - block.end});
  });
}

Slot CountingSort::count_updates(const Buffers& buffers, Range owned, Slot* counts) const {
  std::fill(counts + owned.begin, counts + owned.end, 0);
  SlotBlock slots;
  SlotBlock kept;
  Slot total = 0;
  for_each_block({0, plan_.targets.windows}, kBlock, [&](Range block) {
    plan_.targets.read(buffers.input(plan_.target_indices), block, slots.data());
    const std::int64_t count =
        plan_.targets.loops.keep(slots.data(), block.size(), owned, slots.data(), kept.data());
    const std::int64_t index_bytes = plan_.targets.index_bytes;
    for_each_prefetching(
        count,
        {buffers.input(plan_.target_indices) + block.end * index_bytes, kBlock * index_bytes},
        [&](std::int64_t i) { ++counts[kept[i]]; });
    total += count;
  });
  return total;
}

}  // namespace optruth::cpu
