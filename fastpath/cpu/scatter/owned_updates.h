// Finding the updates whose rows one thread owns.
#pragma once

#include <numeric>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/scatter/row_updater.h"

namespace optruth::cpu {

inline constexpr auto kPlaces = [] {
  SlotBlock places{};
  std::iota(places.begin(), places.end(), 0);
  return places;
}();

// An update that is skipped is nobody's.
inline bool has_others(const Slots& layout, const SlotBlock& slots, std::int64_t count,
                       Range owned) {
  SlotBlock unused;
  return layout.loops.keep(slots.data(), count, owned, nullptr, unused.data()) <
         layout.loops.keep(slots.data(), count, {0, layout.count}, nullptr, unused.data());
}

// Calls visit(updates) on the updates among `windows` whose targets are `owned`, a block at a time.
// Returns whether it met none that is another thread's.
template <class Visit>
bool for_each_owned(const RowPlan& plan, const Buffers& buffers, Range windows, Range owned,
                    const Visit& visit) {
  const SlotLoops& loops = plan.targets.loops;
  const std::int64_t bytes = byte_width(plan.dtype);
  SlotBlock targets;
  SlotBlock sources;
  SlotBlock kept_targets;
  SlotBlock kept_sources;
  alignas(sizeof(double)) std::array<std::byte, kBlock * 2 * sizeof(double)> kept_weights;
  bool met_others = false;
  for_each_block(windows, kBlock, [&](Range block) {
    const std::int64_t count = block.size();
    bool owns_all = plan.targets.read(buffers.input(plan.target_indices), block, targets.data());
    std::optional<SlotOrder> order;
    if (owns_all && targets[0] <= targets[count / 2] && targets[count / 2] <= targets[count - 1])
      order = loops.find_order(targets.data(), count);
    if (!owns_all || owned.size() < plan.targets.count) {
      const auto [least, greatest] = order && order->ascends
                                         ? SlotSummary{targets[0], targets[count - 1]}
                                         : loops.summarize(targets.data(), count);
      owns_all = owned.contains(least) && owned.contains(greatest);
      met_others = met_others || (!owns_all && has_others(plan.targets, targets, count, owned));
      if (least >= owned.end || greatest < owned.begin) return;
    }
    RowUpdates updates{count, targets.data(), kPlaces.data(), block.begin};
    if (plan.sources) {
      const std::int64_t later =
          owns_all && plan.reads_far ? std::min(windows.end - block.end, plan.taps_ahead()) : 0;
      plan.sources->read(buffers.input(plan.source_indices), {block.begin, block.end + later},
                         sources.data());
      updates = {count, targets.data(), sources.data(), 0, nullptr, later};
      updates.next_sources =
          buffers.input(plan.source_indices) + block.end * plan.sources->index_bytes;
      if (plan.weights) updates.weights = buffers.input(*plan.weights) + block.begin * bytes;
    }
    updates.next_targets =
        buffers.input(plan.target_indices) + block.end * plan.targets.index_bytes;
    if (owns_all) {
      updates.order = order;
      updates.is_whole_block = true;
      return visit(updates);
    }
    const auto keep = [&](const Slot* carried, SlotBlock& kept) {
      updates.count = loops.keep(targets.data(), count, owned, carried, kept.data());
      return kept.data();
    };
    if (plan.weights) {
      const Slot* const places = keep(kPlaces.data(), kept_sources);
      gather_rows({kept_weights.data(), updates.weights, bytes, places, bytes, updates.count});
      updates.weights = kept_weights.data();
    }
    updates.sources = keep(updates.sources, kept_sources);
    updates.targets = keep(targets.data(), kept_targets);
    visit(updates);
  });
  return !met_others;
}

}  // namespace optruth::cpu
