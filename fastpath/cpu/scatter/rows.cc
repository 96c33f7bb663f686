// A thread owns some batches, or else a range of the rows. It reads the targets a block at a time,
// and keeps those that are its own. Where they come in runs, as sorted ones do, each run is folded
// in registers. Any other update is combined in memory.
#include "fastpath/cpu/scatter/rows.h"

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/scatter/target_sample.h"

namespace optruth::cpu {
namespace {

class RowKernel final : public Kernel {
 public:
  RowKernel(RowScatter scatter, KernelPointer for_even_spread)
      : scatter_(std::move(scatter)),
        for_even_spread_(std::move(for_even_spread)),
        combine_(combine_kernel(scatter_.dtype, scatter_.combiner)),
        fold_({scatter_.dtype, scatter_.dtype, scatter_.combiner, scatter_.weights.has_value()}) {}

  std::string_view name() const override {
    if (for_even_spread_) return for_even_spread_->name();
    return scatter_.sources ? "gather_scatter" : "scatter/rows";
  }
  std::size_t workspace_bytes() const override {
    return for_even_spread_ ? for_even_spread_->workspace_bytes() : 0;
  }

  void run(const Buffers& buffers) const override {
    const Range all_windows{0, targets_.windows};
    const Range all_slots{0, targets_.count};
    const int threads =
        count_parts(2 * targets_.windows * std::max(row_bytes_, kCacheLine / 2), buffers.threads);
    if (targets_.batches >= 4L * threads ||
        (targets_.batches > 1 && targets_.batches % threads == 0)) {
      const std::int64_t each = targets_.windows / targets_.batches;
      return parallel_parts(threads, [&](int part) {
        const Range own = piece(targets_.batches, part, threads);
        apply(buffers, {own.begin * each, own.end * each}, all_slots);
      });
    }
    if (threads == 1 && !for_even_spread_) return apply(buffers, all_windows, all_slots);
    const TargetSample sample(targets_, buffers.input(scatter_.target_indices), sort_);
    if (for_even_spread_ && !sample.ascends() && !sample.is_skewed())
      return for_even_spread_->run(buffers);
    const int parts = count_owners(sample, threads);
    std::array<std::int64_t, kMostParts + 1> bounds;
    bounds[0] = 0;
    bounds[parts] = targets_.count;
    for (int part = 1; part < parts; ++part)
      bounds[part] = std::max(bounds[part - 1], sample.boundary(part, parts, row_bytes_));
    parallel_parts(
        parts, [&](int part) { apply(buffers, all_windows, {bounds[part], bounds[part + 1]}); });
  }

 private:
  // Every thread reads all the indices, so the less work a row is, the fewer threads pay.
  int count_owners(const TargetSample& sample, int threads) const {
    const bool is_cached = !scatter_.misses_cache(targets_) || sample.is_skewed();
    if (!sample.ascends() && is_cached && !scatter_.sources && row_bytes_ < kCacheLine) return 1;
    return static_cast<int>(std::min<std::int64_t>(threads, 4 + row_bytes_ / 16));
  }

  // A block of updates. Offsets are in elements.
  struct Updates {
    std::int64_t count;
    std::array<std::int64_t, kBlock> targets;
    std::array<std::int64_t, kBlock + RowScatter::kMostAhead> sources;
    const std::byte* weights = nullptr;
    alignas(sizeof(double)) std::array<std::byte, kBlock * 2 * sizeof(double)> kept_weights;
  };

  void apply(const Buffers& buffers, Range windows, Range owned) const {
    if (owned.empty()) return;
    std::array<Slot, kBlock> slots;
    std::array<std::uint32_t, kBlock + 16> places;
    Updates updates;
    for_each_block(windows, kBlock, [&](Range block) {
      targets_.read(buffers.input(scatter_.target_indices), block, slots.data());
      const SlotSummary summary = targets_.loops.summarize(slots.data(), block.size());
      if (summary.least >= owned.end || summary.greatest < owned.begin) return;
      if (owned.contains(summary.least) && owned.contains(summary.greatest)) {
        updates.count = block.size();
        list(buffers, block, slots, updates, [](std::int64_t i) { return i; });
      } else {
        updates.count = targets_.loops.keep(slots.data(), block.size(), owned, places.data());
        if (updates.count == 0) return;
        list(buffers, block, slots, updates, [&](std::int64_t i) { return places[i]; });
      }
      const bool has_runs = summary.changes < block.size() / 3 && fold_.uses_registers();
      if (has_runs || scatter_.weights) return fold(buffers, updates);
      combine_({scatter_.dtype, buffers.output(scatter_.output), buffers.input(scatter_.updates),
                updates.targets.data(), updates.sources.data(), updates.count, scatter_.width,
                scatter_.misses_cache(targets_) || reads_far_});
    });
  }

  // The i-th update is the one at place_of(i) in the block.
  template <class PlaceOf>
  void list(const Buffers& buffers, Range block, const std::array<Slot, kBlock>& slots,
            Updates& updates, const PlaceOf& place_of) const {
    const std::int64_t count = updates.count;
    const std::int64_t pitch = targets_.pitch;
    if (!scatter_.sources) {
      for (std::int64_t i = 0, stride = targets_.window_stride; i < count; ++i) {
        updates.targets[i] = slots[place_of(i)] * pitch;
        updates.sources[i] = (block.begin + place_of(i)) * stride;
      }
      return;
    }
    std::array<Slot, kBlock> rows;
    scatter_.sources->read(buffers.input(scatter_.source_indices), block, rows.data());
    for (std::int64_t i = 0, stride = scatter_.sources->pitch; i < count; ++i) {
      updates.targets[i] = slots[place_of(i)] * pitch;
      updates.sources[i] = rows[place_of(i)] * stride;
    }
    if (!scatter_.weights) return;
    const std::int64_t bytes = byte_width(scatter_.dtype);
    updates.weights = buffers.input(*scatter_.weights) + block.begin * bytes;
    if (count == block.size()) return;
    with_mover(bytes, [&, all = updates.weights](const auto move) {
      for (std::int64_t i = 0; i < count; ++i)
        move(updates.kept_weights.data() + i * bytes, all + place_of(i) * bytes);
    });
    updates.weights = updates.kept_weights.data();
  }

  void fold(const Buffers& buffers, Updates& updates) const {
    // Without a branch, which would mispredict at the end of each run.
    std::array<std::int32_t, kBlock + 1> ends;
    std::size_t runs = 0;
    for (std::int32_t i = 1; i < updates.count; ++i) {
      ends[runs] = i;
      runs += updates.targets[i] != updates.targets[i - 1] ? 1 : 0;
    }
    ends[runs++] = static_cast<std::int32_t>(updates.count);
    std::array<Fold, kBlock> folds;
    for (std::int32_t run = 0, begin = 0; begin < updates.count; begin = ends[run++])
      folds[run] = {updates.targets[begin], 0, begin, ends[run]};
    const bool prefetches = reads_far_ || (scatter_.weights && scatter_.misses_cache(targets_));
    const std::int64_t ahead = prefetches ? scatter_.rows_ahead() : 0;
    std::fill_n(updates.sources.begin() + updates.count, ahead, updates.sources[updates.count - 1]);
    fold_({buffers.output(scatter_.output), buffers.input(scatter_.updates),
           std::span(folds).first(runs), updates.sources.data(), scatter_.width, updates.weights,
           ahead});
  }

  RowScatter scatter_;
  const Slots& targets_ = scatter_.targets;
  std::int64_t row_bytes_ = scatter_.row_bytes();
  bool reads_far_ = scatter_.sources && scatter_.misses_cache(*scatter_.sources);
  KernelPointer for_even_spread_;
  CombineRuns combine_;
  Folder fold_;
  SortLoops<std::int32_t> sort_ = sort_loops<std::int32_t>();
};

}  // namespace

KernelPointer make_row_scatter(RowScatter scatter, KernelPointer for_even_spread) {
  return std::make_unique<RowKernel>(std::move(scatter), std::move(for_even_spread));
}

}  // namespace optruth::cpu
