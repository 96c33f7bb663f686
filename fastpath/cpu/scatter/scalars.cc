// Scatters of single elements, or of rows that fit a register. Each keeps the canonical order,
// because one thread applies all the updates of any element, as they come.
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/combine_scalars.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/scatter/element_sums.h"
#include "fastpath/cpu/scatter/layout.h"
#include "fastpath/cpu/scatter/rows.h"
#include "fastpath/cpu/scatter/target_sample.h"
#include "fastpath/cpu/streamer.h"

namespace optruth::cpu {
namespace {

// Whether the output is a stream of short batches along its last axis, too long for the cache, of
// which the updates touch most cache lines.
bool streams_batches(const Slots& slots, std::int64_t element_bytes) {
  const std::int64_t bytes = slots.count * element_bytes;
  return slots.batch_offsets && slots.components == 1 && slots.strides[0] == 1 &&
         slots.batches > 1 && slots.batch_stride * element_bytes <= kCachedBytes / 2 &&
         bytes > kCachedBytes && bytes <= slots.windows * kCacheLine;
}

class ScalarKernel : public Kernel {
 public:
  ScalarKernel(const ScalarLoops& loops, DType dtype, const ScatterLayout& layout)
      : loops_(loops), slots_(*layout.slots), width_(layout.width * byte_width(dtype)) {}

 protected:
  // walk(loop) hands the loop about so many updates, which fall in these slots of `out`.
  template <class Walk>
  void combine(const std::byte* out, Range slots, std::int64_t updates, const Walk& walk) const {
    const std::byte* const first = out + slots.begin * width_;
    const std::int64_t bytes = slots.size() * width_;
    // Only if they touch most of the cache lines does it pay to go over those in order.
    const bool covers_a_near_table = bytes <= kNearBytes && updates * kCacheLine >= 4 * bytes;
    if (covers_a_near_table) prefetch(first, bytes);
    if (loops_.among_many != nullptr && updates >= 32 * slots.size())
      return walk(loops_.among_many);
    if (!covers_a_near_table || loops_.hastily == nullptr || updates < slots.size())
      return walk(loops_.combine);
    walk(loops_.hastily);
    if (loops_.has_nan(first, slots.size())) walk(loops_.settle);
  }

  ScalarLoops loops_;
  Slots slots_;
  std::int64_t width_;
};

// A batch of the operand stays in the cache. Threads own batches or columns, since sharing out the
// updates of one would cost more than applying them.
class DirectScalars final : public ScalarKernel {
 public:
  DirectScalars(const ScalarLoops& loops, DType dtype, const ScatterLayout& layout,
                SumElements sum_elements = nullptr)
      : ScalarKernel(loops, dtype, layout), sum_elements_(sum_elements) {}
  std::string_view name() const override {
    return sum_elements_ == nullptr ? "scatter/scalars" : "scatter/streamed-batches";
  }

  void run(const Buffers& buffers) const override {
    const std::int64_t each = slots_.windows / slots_.batches;
    const std::int64_t traffic = std::max<std::int64_t>(16, 3 * width_) * slots_.windows;
    const auto parts = static_cast<int>(std::min<std::int64_t>(
        count_parts(traffic, buffers.threads), slots_.columns / kFewestColumns));
    if (parts > slots_.batches)
      return parallel_parts(parts, [&](int part) { apply_columns(buffers, part, parts); });
    parallel_ranges(slots_.batches, traffic, buffers.threads, [&](Range own) {
      // Prefetches come in bursts, which must be short.
      const std::int64_t together = (fetches_batches_ ? kBlock / 2 : 4 * kBlock) / each;
      for_each_block(own, std::max<std::int64_t>(together, 1), [&](Range batches) {
        apply(buffers, {batches.begin * each, batches.end * each},
              {batches.begin * slots_.batch_stride,
               (batches.end - 1) * slots_.batch_stride + slots_.batch_slots});
      });
    });
  }

 private:
  // Two threads may share one cache line of each row, so each needs many.
  static constexpr std::int64_t kFewestColumns = 128;

  void apply_columns(const Buffers& buffers, int part, int parts) const {
    constexpr std::int64_t kGroup = 32;
    const std::int64_t columns = slots_.columns;
    const Range groups = piece((columns + kGroup - 1) / kGroup, part, parts);
    const Range own = items_of(groups, kGroup, columns);
    for (std::int64_t first = 0; first < slots_.windows; first += columns)
      walk(buffers, {first + own.begin, first + own.end}, loops_.combine, columns);
  }

  void apply(const Buffers& buffers, Range windows, Range reached) const {
    if (sum_elements_ != nullptr) windows.begin = sum_directly(buffers, windows, reached);
    if (windows.empty()) return;
    if (fetches_batches_)
      prefetch(buffers.output(0) + reached.end * width_, reached.size() * width_);
    combine(buffers.output(0), reached, windows.size(),
            [&](CombineScalars loop) { walk(buffers, windows, loop, 2 * kBlock); });
  }

  // Returns the first window that is left.
  std::int64_t sum_directly(const Buffers& buffers, Range windows, Range reached) const {
    const std::int64_t step = reached.size() * width_ / windows.size() + 1;
    const std::int64_t lead = std::max(slots_.batch_stride * width_, kPrefetchBytes);
    const std::byte* const later = buffers.output(0) + reached.begin * width_ + lead;
    const Level level = lead > kTileBytes / 2 ? Level::second : Level::first;
    std::int64_t done = windows.begin;
    slots_.batch_offsets->for_each_part(
        windows, [&](Range some, std::int64_t base, const Slot* offsets) {
          if (done < some.begin) return;
          done += sum_elements_({buffers.output(0) + base * width_,
                                 buffers.input(2) + done * width_,
                                 buffers.input(1) + done * slots_.index_bytes,
                                 offsets,
                                 some.size(),
                                 slots_.last_starts[0],
                                 {later + (done - windows.begin) * step, step, level}});
        });
    return done;
  }

  // A block's indices are read all at once, so those `lead` windows later are asked for meanwhile.
  void walk(const Buffers& buffers, Range windows, CombineScalars loop, std::int64_t lead) const {
    alignas(kCacheLine) std::array<Slot, kBlock> slots;
    for_each_block(windows, kBlock, [&](Range block) {
      const bool all_inside = slots_.read(buffers.input(1), block, slots.data());
      const std::int64_t ahead = block.begin + lead;
      loop({.out = buffers.output(0),
            .slots = slots.data(),
            .updates = buffers.input(2) + block.begin * width_,
            .count = block.size(),
            .skips = !all_inside,
            .next_updates = buffers.input(2) + ahead * width_,
            .next_indices = buffers.input(1) + ahead * slots_.index_bytes,
            .index_bytes = slots_.index_bytes,
            .writes_far = slots_.batch_slots * width_ > kNearBytes,
            .level = level_for(slots_.windows * (width_ + slots_.index_bytes))});
    });
  }

  SumElements sum_elements_;  // May be null.
  bool fetches_batches_ = sum_elements_ == nullptr && streams_batches(slots_, width_) &&
                          slots_.count * width_ > kFarBytes;
};

// Threads own planes, which share the slots.
class ScalarColumns final : public ScalarKernel {
 public:
  ScalarColumns(const ScalarLoops& loops, DType dtype, const ScatterLayout& layout)
      : ScalarKernel(loops, dtype, layout), planes_(layout.planes) {
    const std::int64_t plane_bytes = planes_.back().strides[kOperand] * width_;
    const std::int64_t reached = std::min(plane_bytes, slots_.windows * kCacheLine);
    if (fast::count_steps(planes_) * reached >
            std::min(2 * kFarBytes, smallest_streamed_traffic()) &&
        plane_bytes > 2 * kCacheLine && slots_.windows <= slots_.count / 2 &&
        slots_.windows <= kBlock)
      planes_ahead_ = kUpdatesAhead / slots_.windows + 1;
  }
  std::string_view name() const override { return "scatter/scalar-columns"; }
  std::size_t workspace_bytes() const override { return sizeof(Slot) * slots_.windows; }

  void run(const Buffers& buffers) const override {
    Slot* const slots = slots_in(buffers);
    const std::int64_t count = slots_.windows;
    std::atomic<bool> all_inside = true;
    parallel_ranges(count, count * slots_.index_bytes, buffers.threads, [&](Range own) {
      if (!slots_.read(buffers.input(1), own, slots + own.begin)) all_inside = false;
    });
    const std::int64_t planes = fast::count_steps(planes_);
    const std::int64_t traffic = 16 * planes * count;
    const std::int64_t together = std::clamp<std::int64_t>(
        planes / count_parts(traffic, buffers.threads), 1, Columns::kMostTogether);
    const bool takes_turns =
        count < kBlock || (together > 1 && all_inside && gains_from_turns(slots));
    parallel_ranges(
        (planes + together - 1) / together, traffic, buffers.threads, [&](Range groups) {
          const Range own = items_of(groups, together, planes);
          takes_turns ? apply_in_turns(buffers, own) : apply_one_by_one(buffers, own, all_inside);
        });
  }

 private:
  static constexpr std::int64_t kUpdatesAhead = 96;

  static Slot* slots_in(const Buffers& buffers) {
    return reinterpret_cast<Slot*>(buffers.workspace);
  }

  void apply_in_turns(const Buffers& buffers, Range own) const {
    const fast::Loop line = planes_.back();
    while (!own.empty()) {
      const fast::Walk plane(planes_, own.begin);
      const std::int64_t taken = std::min(own.size(), line.size - own.begin % line.size);
      loops_.columns({buffers.output(0) + plane[kOperand] * width_, slots_in(buffers),
                      buffers.input(2) + plane[kWindows] * width_, slots_.windows, taken,
                      line.strides[kOperand], line.strides[kWindows], planes_ahead_});
      own.begin += taken;
    }
  }

  void apply_one_by_one(const Buffers& buffers, Range own, bool all_inside) const {
    fast::Walk plane(planes_, own.begin);
    for (std::int64_t i = 0; i < own.size(); ++i, plane.next()) {
      std::byte* const out = buffers.output(0) + plane[kOperand] * width_;
      const std::byte* const updates = buffers.input(2) + plane[kWindows] * width_;
      combine(out, {0, slots_.count}, slots_.windows, [&](CombineScalars loop) {
        loop({out, slots_in(buffers), updates, slots_.windows, !all_inside,
              updates + kPrefetchBytes, buffers.workspace + kPrefetchBytes, sizeof(Slot)});
      });
    }
  }

  // Of a long list. A plane by itself stays in a nearer cache, so that is better unless its updates
  // often wait for one that came just before.
  static bool gains_from_turns(const Slot* slots) {
    std::int64_t repeats = 0;
    for (std::int64_t i = 3; i < kBlock; ++i)
      repeats +=
          slots[i] == slots[i - 1] || slots[i] == slots[i - 2] || slots[i] == slots[i - 3] ? 1 : 0;
    return repeats > kBlock / 16;
  }

  fast::Loops planes_;
  std::int64_t planes_ahead_ = 0;
};

// Each update would miss the cache, so they are first sorted into bins, which threads then own.
class BinnedScalars final : public ScalarKernel {
 public:
  BinnedScalars(const ScalarLoops& loops, DType dtype, const ScatterLayout& layout,
                KernelPointer as_rows)
      : ScalarKernel(loops, dtype, layout), as_rows_(std::move(as_rows)) {}
  std::string_view name() const override { return "scatter/binned-scalars"; }
  std::size_t workspace_bytes() const override { return bins_.workspace_bytes(); }

  void run(const Buffers& buffers) const override {
    if (!repays_sorting(count_parts(16 * slots_.windows, buffers.threads)))
      return as_rows_->run(buffers);
    const Bins::Sorted sorted = bins_.sort(buffers);
    bins_.for_each_bin(16 * slots_.windows, buffers.threads, [&](std::int64_t bin) {
      const std::int64_t last = sorted.stretches() - 1;
      std::int64_t count = 0;
      for (std::int64_t stretch = 0; stretch <= last; ++stretch)
        count += sorted.segment(bin, stretch).count;
      combine(buffers.output(0), bins_.slots_of(bin), count, [&](CombineScalars loop) {
        Bins::Segment next = sorted.segment(bin, 0);
        for (std::int64_t stretch = 0; stretch <= last; ++stretch) {
          const Bins::Segment segment =
              std::exchange(next, sorted.segment(bin, std::min(stretch + 1, last)));
          loop({buffers.output(0), segment.slots, segment.carried, segment.count, false,
                next.carried, reinterpret_cast<const std::byte*>(next.slots), sizeof(Slot)});
        }
      });
    });
  }

 private:
  // A few threads can each sift all the indices, and wait for many cache lines at once.
  bool repays_sorting(int threads) const {
    return threads > kMostNarrowOwners ||
           (slots_.windows >= slots_.count &&
            slots_.batch_slots * width_ >= 2 * smallest_binned_table());
  }

  Bins bins_{slots_, width_};
  KernelPointer as_rows_;  // It takes no workspace.
};

// Picks between two kernels at each run. The one for sorted targets takes no workspace.
class ByOrder final : public Kernel {
 public:
  ByOrder(Slots slots, KernelPointer if_sorted, KernelPointer otherwise)
      : slots_(std::move(slots)),
        if_sorted_(std::move(if_sorted)),
        otherwise_(std::move(otherwise)) {}
  std::string_view name() const override { return otherwise_->name(); }
  std::size_t workspace_bytes() const override { return otherwise_->workspace_bytes(); }

  void run(const Buffers& buffers) const override {
    (TargetSample::seems_sorted(slots_, buffers.input(1)) ? if_sorted_ : otherwise_)->run(buffers);
  }

 private:
  Slots slots_;
  KernelPointer if_sorted_;
  KernelPointer otherwise_;
};

}  // namespace

KernelPointer make_scalar_scatter(Combiner combiner, DType dtype, const ScatterLayout& layout) {
  using enum ScatterLayout::Kind;
  const std::optional<Slots>& slots = layout.slots;
  const ScalarLoops loops = scalar_loops(dtype, combiner, layout.width);
  if (loops.combine == nullptr || !slots || slots->pitch != layout.width ||
      (slots->window_stride != layout.width && slots->windows > 1))
    return nullptr;
  const std::int64_t bytes = slots->batch_slots * layout.width * byte_width(dtype);
  // The rows of a larger table are better shared among threads.
  if (layout.width > 1 &&
      (layout.kind != rows || bytes > kCachedBytes || slots->windows < slots->count))
    return nullptr;
  // Planes that interleave are left out, since a thread looks at all the slots of its own.
  if (layout.kind == columns && layout.planes.back().strides[kOperand] >= slots->count)
    return std::make_unique<ScalarColumns>(loops, dtype, layout);
  if (layout.kind != rows) return nullptr;
  if (combiner == Combiner::add && layout.width == 1 &&
      streams_batches(*slots, byte_width(dtype))) {
    return std::make_unique<DirectScalars>(loops, dtype, layout,
                                           element_sum_loop(dtype, slots->index_bytes));
  }
  const auto as_rows = [&] {
    return make_row_scatter({.dtype = dtype,
                             .combiner = combiner,
                             .width = layout.width,
                             .targets = *slots,
                             .target_indices = 1,
                             .updates = 2});
  };
  KernelPointer direct = std::make_unique<DirectScalars>(loops, dtype, layout);
  // A run of rows is better folded in registers.
  if (layout.width > 1 && slots->batches == 1 &&
      slots->windows >= std::max(6 * slots->count, kBlock))
    return std::make_unique<ByOrder>(*slots, as_rows(), std::move(direct));
  if (layout.width > 1 || bytes < smallest_binned_table()) return direct;
  if (slots->windows / slots->batches * kBytesPerBinnedScalar < bytes) return nullptr;
  return std::make_unique<ByOrder>(
      *slots, std::move(direct), std::make_unique<BinnedScalars>(loops, dtype, layout, as_rows()));
}

}  // namespace optruth::cpu
