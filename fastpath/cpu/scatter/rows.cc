// A thread owns some batches, or else a range of the rows. It reads the targets a block at a time,
// and keeps those that are its own. Wide rows that are read from anywhere in a source are first
// sorted by their target, so that each row of the output is visited once.
#include "fastpath/cpu/scatter/rows.h"

#include <atomic>
#include <numeric>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/scatter/row_updater.h"
#include "fastpath/cpu/scatter/target_sample.h"

namespace optruth::cpu {
namespace {

constexpr auto kPlaces = [] {
  SlotBlock places{};
  std::iota(places.begin(), places.end(), 0);
  return places;
}();

// An update that is skipped is nobody's.
bool has_others(const Slots& layout, const SlotBlock& slots, std::int64_t count, Range owned) {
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
    if (!owns_all || owned.size() < plan.targets.count) {
      const auto [least, greatest] = loops.summarize(targets.data(), count);
      owns_all = owned.contains(least) && owned.contains(greatest);
      met_others = met_others || (!owns_all && has_others(plan.targets, targets, count, owned));
      if (least >= owned.end || greatest < owned.begin) return;
    }
    RowUpdates updates{count, targets.data(), kPlaces.data(), block.begin};
    if (plan.sources) {
      const std::int64_t later =
          owns_all && plan.reads_far ? std::min(windows.end - block.end, plan.rows_ahead()) : 0;
      plan.sources->read(buffers.input(plan.source_indices), {block.begin, block.end + later},
                         sources.data());
      updates = {count, targets.data(), sources.data(), 0, nullptr, later};
      updates.next_sources =
          buffers.input(plan.source_indices) + block.end * plan.sources->index_bytes;
      if (plan.weights) updates.weights = buffers.input(*plan.weights) + block.begin * bytes;
    }
    updates.next_targets =
        buffers.input(plan.target_indices) + block.end * plan.targets.index_bytes;
    if (owns_all) return visit(updates);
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

// A counting sort of the edges by their target, in the workspace. It is stable, so each row meets
// its updates in canonical order. Each thread sorts its own edges, into room that it then takes.
class EdgeSort {
 public:
  explicit EdgeSort(const RowPlan& plan)
      : plan_(plan), weight_bytes_(plan.weights ? byte_width(plan.dtype) : 0) {
    const std::int64_t edges = plan.targets.windows;
    layout_.add(plan.targets.count * sizeof(Slot));
    sources_start_ = layout_.add(edges * sizeof(Slot));
    weights_start_ = layout_.add(edges * weight_bytes_);
  }

  static bool suits(const RowPlan& plan) {
    const Slots& targets = plan.targets;
    return plan.sources && plan.bytes >= kNarrowestSortedRow && plan.fold.uses_registers() &&
           targets.count * plan.bytes > kNearBytes && targets.windows >= 2 * targets.count;
  }

  std::size_t workspace_bytes() const { return layout_.bytes(); }

  void apply(const Buffers& buffers, Range owned, std::atomic<Slot>& taken) const {
    auto* const places = reinterpret_cast<Slot*>(buffers.workspace);
    auto* const sources = reinterpret_cast<Slot*>(buffers.workspace + sources_start_);
    std::byte* const weights = buffers.workspace + weights_start_;
    const Range all{0, plan_.targets.windows};
    const Slot own = count_edges(buffers, owned, places);
    const Slot first = taken.fetch_add(own);
    std::exclusive_scan(places + owned.begin, places + owned.end, places + owned.begin, first);
    for_each_owned(plan_, buffers, all, owned, [&](const RowUpdates& updates) {
      SlotBlock at;
      for (std::int64_t i = 0; i < updates.count; ++i) at[i] = places[updates.targets[i]]++;
      for (std::int64_t i = 0; i < updates.count; ++i) sources[at[i]] = updates.sources[i];
      if (weight_bytes_ == 0) return;
      with_mover(weight_bytes_, [&](const auto move) {
        for (std::int64_t i = 0; i < updates.count; ++i)
          move(weights + at[i] * weight_bytes_, updates.weights + i * weight_bytes_);
      });
    });
    // Each row's place is now where its edges end.
    RowUpdater updater(plan_, buffers, owned);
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

 private:
  Slot count_edges(const Buffers& buffers, Range owned, Slot* counts) const {
    std::fill(counts + owned.begin, counts + owned.end, 0);
    SlotBlock slots;
    SlotBlock kept;
    Slot total = 0;
    for_each_block({0, plan_.targets.windows}, kBlock, [&](Range block) {
      plan_.targets.read(buffers.input(plan_.target_indices), block, slots.data());
      const std::int64_t count =
          plan_.targets.loops.keep(slots.data(), block.size(), owned, slots.data(), kept.data());
      for (std::int64_t i = 0; i < count; ++i) ++counts[kept[i]];
      total += count;
    });
    return total;
  }

  const RowPlan& plan_;
  std::int64_t weight_bytes_;
  WorkspaceLayout layout_;
  std::size_t sources_start_;
  std::size_t weights_start_;
};

class RowKernel final : public Kernel {
 public:
  RowKernel(RowScatter scatter, KernelPointer for_even_spread)
      : plan_(std::move(scatter)), for_even_spread_(std::move(for_even_spread)) {
    if (EdgeSort::suits(plan_)) edge_sort_.emplace(plan_);
  }

  std::string_view name() const override {
    if (for_even_spread_) return for_even_spread_->name();
    if (edge_sort_) return "gather_scatter/sorting";
    return plan_.sources ? "gather_scatter" : "scatter/rows";
  }
  std::size_t workspace_bytes() const override {
    if (edge_sort_) return edge_sort_->workspace_bytes();
    return for_even_spread_ ? for_even_spread_->workspace_bytes() : 0;
  }

  void run(const Buffers& buffers) const override {
    const Range all_windows{0, targets_.windows};
    const Range all_slots{0, targets_.count};
    const std::int64_t copied =
        plan_.operand != RowScatter::Operand::copied && buffers.input(0) != buffers.output(0)
            ? targets_.count
            : 0;
    const int threads = count_parts(
        2 * (targets_.windows * std::max(plan_.bytes, kCacheLine / 2) + copied * plan_.bytes),
        buffers.threads);
    if (targets_.batches >= 4L * threads ||
        (targets_.batches > 1 && targets_.batches % threads == 0)) {
      const std::int64_t each = targets_.windows / targets_.batches;
      return parallel_parts(threads, [&](int part) {
        const Range own = piece(targets_.batches, part, threads);
        apply(buffers, {own.begin * each, own.end * each}, all_slots);
      });
    }
    if (threads == 1 && !for_even_spread_ && !edge_sort_) {
      apply(buffers, all_windows, all_slots);
      return;
    }
    const TargetSample sample(targets_, buffers.input(plan_.target_indices), sort_);
    const bool is_spread = !sample.ascends() && !sample.is_skewed();
    if (for_even_spread_ && is_spread) return for_even_spread_->run(buffers);
    if (copied > 0 && threads > 1 && sample.ascends() && try_in_order(buffers, threads)) return;
    const int parts = count_owners(sample, threads);
    std::array<std::int64_t, kMostParts + 1> bounds;
    bounds[0] = 0;
    bounds[parts] = targets_.count;
    for (int part = 1; part < parts; ++part)
      bounds[part] = std::max(bounds[part - 1], sample.boundary(part, parts, plan_.bytes));
    std::atomic<Slot> taken = 0;
    parallel_parts(parts, [&](int part) {
      const Range owned{bounds[part], bounds[part + 1]};
      if (owned.empty()) return;
      if (edge_sort_ && is_spread) return edge_sort_->apply(buffers, owned, taken);
      apply(buffers, all_windows, owned);
    });
  }

 private:
  // Every thread reads all the indices, so the less work a row is, the fewer threads pay.
  int count_owners(const TargetSample& sample, int threads) const {
    const bool is_cached = (!plan_.writes_far || sample.is_skewed()) && !plan_.reads_far;
    if (!sample.ascends() && is_cached && plan_.bytes < kCacheLine) return 1;
    return static_cast<int>(std::min<std::int64_t>(threads, 4 + plan_.bytes / 16));
  }

  // If the targets are sorted, a thread need read only its own. If they turn out not to be, this
  // returns false, and all can be done again from the operand.
  bool try_in_order(const Buffers& buffers, int parts) const {
    std::array<std::int64_t, kMostParts + 1> firsts{};
    std::array<std::int64_t, kMostParts + 1> rows{};
    firsts[parts] = targets_.windows;
    rows[parts] = targets_.count;
    const auto target_at = [&](std::int64_t window) {
      Slot slot = 0;
      targets_.read(buffers.input(plan_.target_indices), {window, window + 1}, &slot);
      return std::int64_t{slot};
    };
    for (int part = 1; part < parts; ++part) {
      const std::int64_t even = targets_.windows * part / parts;
      rows[part] = target_at(even);
      if (rows[part] < rows[part - 1] || rows[part] == kNoSlot) return false;
      // Back to the start of its run.
      firsts[part] = even;
      for (std::int64_t step = 1; step > 0;) {
        const bool is_same =
            firsts[part] - step >= firsts[part - 1] && target_at(firsts[part] - step) == rows[part];
        firsts[part] -= is_same ? step : 0;
        step = is_same ? 2 * step : step / 2;
      }
    }
    std::atomic<bool> is_done = true;
    parallel_parts(parts, [&](int part) {
      if (!apply(buffers, {firsts[part], firsts[part + 1]}, {rows[part], rows[part + 1]}))
        is_done = false;
    });
    return is_done;
  }

  bool apply(const Buffers& buffers, Range windows, Range owned) const {
    RowUpdater updater(plan_, buffers, owned);
    return for_each_owned(plan_, buffers, windows, owned,
                          [&](const RowUpdates& updates) { updater.apply(updates); });
  }

  RowPlan plan_;
  const Slots& targets_ = plan_.targets;
  KernelPointer for_even_spread_;
  std::optional<EdgeSort> edge_sort_;
  SortLoops<std::int32_t> sort_ = sort_loops<std::int32_t>();
};

}  // namespace

KernelPointer make_row_scatter(RowScatter scatter, KernelPointer for_even_spread) {
  return std::make_unique<RowKernel>(std::move(scatter), std::move(for_even_spread));
}

}  // namespace optruth::cpu
