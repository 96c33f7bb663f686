// A thread owns some batches, or else a range of the rows. It reads the targets a block at a time,
// and keeps those that are its own. Wide rows that get many updates each are first sorted
// by their target, so that each row of the output is visited once.
#include "fastpath/cpu/scatter/rows.h"

#include <atomic>

#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/scatter/counting_sort.h"
#include "fastpath/cpu/scatter/owned_updates.h"
#include "fastpath/cpu/scatter/target_sample.h"

namespace optruth::cpu {
namespace {

class RowKernel final : public Kernel {
 public:
  RowKernel(RowScatter scatter, KernelPointer for_even_spread)
      : plan_(std::move(scatter)), for_even_spread_(std::move(for_even_spread)) {
    if (!CountingSort::suits(plan_)) return;
    counting_sort_.emplace(plan_);
    for_even_spread_ = nullptr;
  }

  std::string_view name() const override {
    if (for_even_spread_) return for_even_spread_->name();
    if (counting_sort_) return plan_.sources ? "gather_scatter/sorting" : "scatter/sorting";
    return plan_.sources ? "gather_scatter" : "scatter/rows";
  }
  std::size_t workspace_bytes() const override {
    if (counting_sort_) return counting_sort_->workspace_bytes();
    return for_even_spread_ ? for_even_spread_->workspace_bytes() : 0;
  }

  void run(const Buffers& buffers) const override {
    const Range all_windows{0, targets_.windows};
    const Range all_slots{0, targets_.count};
    const std::int64_t copied =
        plan_.operand != RowScatter::Operand::copied && buffers.input(0) != buffers.output(0)
            ? targets_.count
            : 0;
    const std::int64_t traffic =
        2 * (targets_.windows * std::max(plan_.bytes, kCacheLine / 2) + copied * plan_.bytes);
    // Sampling the targets makes a second thread dearer, and so does work that is quick.
    const int threads =
        count_parts(traffic * (plan_.stays_in_cache ? 5 : 10) / 16, buffers.threads);
    if (targets_.batches >= 4L * threads ||
        (targets_.batches > 1 && targets_.batches % threads == 0)) {
      const std::int64_t each = targets_.windows / targets_.batches;
      return parallel_ranges(targets_.batches, traffic, threads, [&](Range own) {
        apply(buffers, {own.begin * each, own.end * each}, all_slots);
      });
    }
    if (threads == 1 && !for_even_spread_ && !counting_sort_) {
      apply(buffers, all_windows, all_slots);
      return;
    }
    const TargetSample sample(targets_, plan_.bytes, buffers.input(plan_.target_indices), sort_);
    const bool is_spread = !sample.ascends() && !sample.is_skewed();
    if (for_even_spread_ && is_spread) return for_even_spread_->run(buffers);
    if (copied > 0 && threads > 1 && sample.ascends() && try_in_order(buffers, threads, traffic))
      return;
    const int parts = count_owners(sample, threads);
    std::array<std::int64_t, kMostParts + 1> bounds;
    bounds[0] = 0;
    bounds[parts] = targets_.count;
    for (int part = 1; part < parts; ++part)
      bounds[part] = std::max(bounds[part - 1], sample.boundary(part, parts, plan_.bytes));
    const bool sorts = counting_sort_ && counting_sort_->pays_on(sample);
    std::atomic<Slot> taken = 0;
    parallel_parts(parts, [&](int part) {
      const Range owned{bounds[part], bounds[part + 1]};
      if (owned.empty()) return;
      if (sorts) return counting_sort_->apply(buffers, owned, taken);
      apply(buffers, all_windows, owned);
    });
  }

 private:
  // Every thread reads all the indices, so the less work a row is, the fewer threads pay.
  int count_owners(const TargetSample& sample, int threads) const {
    const bool is_cached = (!plan_.writes_far || sample.is_skewed()) && !plan_.reads_far;
    const bool is_light = is_cached ? plan_.bytes < kCacheLine : plan_.is_light();
    if (!sample.ascends() && is_light) return 1;
    return static_cast<int>(std::min<std::int64_t>(threads, kMostNarrowOwners + plan_.bytes / 16));
  }

  // If the targets are sorted, a thread need read only its own. If they turn out not to be, this
  // returns false, and all can be done again from the operand.
  bool try_in_order(const Buffers& buffers, int threads, std::int64_t traffic) const {
    const int steps = count_steps_of_part(traffic / 4, threads, kMostParts);
    const int parts = threads * steps;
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
    parallel_steps(threads, steps, [&](int part, int /*thread*/) {
      if (!apply(buffers, {firsts[part], firsts[part + 1]}, {rows[part], rows[part + 1]}))
        is_done = false;
    });
    return is_done;
  }

  bool apply(const Buffers& buffers, Range windows, Range owned) const {
    RowUpdater updater(plan_, buffers, owned, plan_.reads_far);
    bool met_no_others = true;
    while (!windows.empty()) {
      Range some = windows;
      if (plan_.sum_edges.runs != nullptr) {
        some.begin = updater.apply_directly(buffers, windows);
        // The edges may be sorted again after some padding, or after those of other threads.
        some.end = std::min(some.begin + 8 * kBlock, windows.end);
      }
      met_no_others &= some.empty() ||
                       for_each_owned(plan_, buffers, some, owned,
                                      [&](const RowUpdates& updates) { updater.apply(updates); });
      windows.begin = some.end;
    }
    return met_no_others;
  }

  RowPlan plan_;
  const Slots& targets_ = plan_.targets;
  KernelPointer for_even_spread_;
  std::optional<CountingSort> counting_sort_;
  SortLoops<std::int32_t> sort_ = sort_loops<std::int32_t>();
};

}  // namespace

KernelPointer make_row_scatter(RowScatter scatter, KernelPointer for_even_spread) {
  return std::make_unique<RowKernel>(std::move(scatter), std::move(for_even_spread));
}

}  // namespace optruth::cpu
