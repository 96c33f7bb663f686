// Slices never collide, so threads share them out freely. There are three kernels: for slices whose
// runs lie side by side in the result, for those that are blocks, and for any other. That last
// works out the starts of a block of slices once, and copies each of their runs for all of the
// block.
#include <algorithm>
#include <array>

#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/element_gather.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/slots.h"
#include "fastpath/cpu/streamer.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

// A run of up to so many bytes takes a few moves, and no call.
constexpr std::int64_t kShortRun = 128;

bool streams_gather(const Problem& problem) {
  const std::int64_t written = problem.outputs[0].bytes();
  return streams_result(written, std::min(written, problem.inputs[0].bytes()));
}

// At most.
std::int64_t touched_bytes(const Problem& problem) {
  return problem.inputs[0].bytes() + problem.inputs[1].bytes() + problem.outputs[0].bytes();
}

// A narrow row that takes two moves is slower to put together than its stores save.
bool suits_streaming(std::int64_t row_bytes) {
  return row_bytes >= kCacheLine ? row_bytes % Streamer::kWord == 0
                                 : row_bytes == 16 || row_bytes == 32;
}

// Where rows are wanted several times each, from a table that is in no cache. Streaming the result
// saves more, and needs the rows in order.
bool repays_bins(const Slots& slots, std::int64_t run_bytes, const Problem& problem) {
  return slots.batches == 1 && Bins::suit(slots, run_bytes) &&
         slots.count * run_bytes >= 3 * smallest_binned_table() && !streams_gather(problem);
}

class GatherKernel final : public Kernel {
 public:
  GatherKernel(const Gather& op, const Problem& problem)
      : geometry_(op, problem),
        slots_(Slots::of(geometry_, Slots::Outside::clamped)),
        result_(problem.outputs[0]),
        gathers_zeros_(contains(op.slice_sizes, 0)),
        run_loops_(fast::coalesced(geometry_.window)) {
    if (!run_loops_.empty() && is_contiguous(run_loops_.back()))
      width_ = fast::pop_innermost(run_loops_).size;
    block_ = std::clamp<std::int64_t>(kCachedBytes / 2 / (width_ * byte_width(result_.dtype())), 1,
                                      kBlock);
    if (problem.inputs[0].bytes() / fast::count_steps(run_loops_) > kCachedBytes)
      prefetch_ = level_for(problem.inputs[0].bytes());
    if (slots_ && run_loops_.empty() &&
        repays_bins(*slots_, width_ * byte_width(result_.dtype()), problem))
      bins_.emplace(*slots_, 0);
  }

  std::string_view name() const override {
    return gathers_zeros_ ? "gather/zeros" : bins_ ? "gather/binned" : "gather";
  }
  std::size_t workspace_bytes() const override { return bins_ ? bins_->workspace_bytes() : 0; }

  void run(const Buffers& buffers) const override {
    if (gathers_zeros_) {
      std::memset(buffers.output(0), 0, result_.bytes());
      return;
    }
    if (bins_) return copy_by_bins(buffers);
    const std::int64_t steps = fast::count_steps(run_loops_);
    const std::int64_t blocks = (geometry_.count + block_ - 1) / block_;
    const std::int64_t traffic = std::max(2 * result_.bytes(), geometry_.count * 16);
    parallel_ranges(blocks * steps, traffic, buffers.threads, [&](Range own) {
      for (std::int64_t block = own.begin / steps; block * steps < own.end; ++block) {
        copy_block(buffers, block,
                   Range{own.begin - block * steps, own.end - block * steps}.within({0, steps}));
      }
    });
  }

 private:
  // A row that is wanted several times is then read from memory once.
  void copy_by_bins(const Buffers& buffers) const {
    bins_->visit_in_bins(buffers, 2 * result_.bytes(), [&](Starts starts, std::int64_t count) {
      move_({result_.dtype(), buffers.output(0), buffers.input(0), starts.windows, starts.operand,
             count, width_, Level::second});
    });
  }

  void copy_block(const Buffers& buffers, std::int64_t block, Range steps) const {
    std::array<std::int64_t, kBlock> sources;
    std::array<std::int64_t, kBlock> targets;
    const Range slices = Range{block * block_, (block + 1) * block_}.within({0, geometry_.count});
    const Starts starts{sources.data(), targets.data()};
    if (slots_) {
      slots_->locate_all(buffers.input(1), slices, starts);
    } else {
      locate_clamped(geometry_, buffers.input(1), slices, starts);
    }
    const std::int64_t element_bytes = byte_width(result_.dtype());
    if (!prefetch_ && !run_loops_.empty() && width_ * element_bytes <= kShortRun)
      return copy_columns(buffers, starts, slices.size(), steps);
    fast::Walk run(run_loops_, steps.begin);
    for (std::int64_t i = 0; i < steps.size(); ++i, run.next()) {
      move_({.dtype = result_.dtype(),
             .out = buffers.output(0) + run[kWindows] * element_bytes,
             .updates = buffers.input(0) + run[kOperand] * element_bytes,
             .targets = targets.data(),
             .sources = sources.data(),
             .count = slices.size(),
             .width = width_,
             .prefetch = prefetch_});
    }
  }

  // One loop over many steps, since there may be very few slices.
  void copy_columns(const Buffers& buffers, Starts starts, std::int64_t count, Range steps) const {
    const std::int64_t bytes = byte_width(result_.dtype());
    for (std::int64_t i = 0; i < count; ++i) starts.operand[i] *= bytes, starts.windows[i] *= bytes;
    const fast::Loop line = run_loops_.back();
    with_mover(width_ * bytes, [&](const auto move) {
      for (std::int64_t at = steps.begin; at < steps.end;) {
        const fast::Walk run(run_loops_, at);
        const std::int64_t taken = std::min(steps.end - at, line.size - at % line.size);
        move_columns(move, buffers.output(0) + run[kWindows] * bytes,
                     buffers.input(0) + run[kOperand] * bytes,
                     {taken, {line.strides[kOperand] * bytes, line.strides[kWindows] * bytes}},
                     starts, count);
        at += taken;
      }
    });
  }

  // Four steps share the loads of each slice's offsets.
  template <class Move>
  static void move_columns(Move move, std::byte* to, const std::byte* from, fast::Loop line,
                           Starts starts, std::int64_t count) {
    const std::int64_t to_step = line.strides[kWindows];
    const std::int64_t from_step = line.strides[kOperand];
    const auto in_steps_of = [&]<std::int64_t kSteps>() {
      for (; line.size >= kSteps;
           line.size -= kSteps, to += kSteps * to_step, from += kSteps * from_step) {
        for (std::int64_t i = 0; i < count; ++i) {
          std::byte* const target = to + starts.windows[i];
          const std::byte* const source = from + starts.operand[i];
#pragma GCC unroll 4
          for (std::int64_t step = 0; step < kSteps; ++step)
            move(target + step * to_step, source + step * from_step);
        }
      }
    };
    if (std::abs(from_step) <= kTileBytes / 4) in_steps_of.template operator()<4>();
    in_steps_of.template operator()<1>();
  }

  IndexedWindows geometry_;
  std::optional<Slots> slots_;
  std::optional<Bins> bins_;
  Shape result_;
  bool gathers_zeros_;
  fast::Loops run_loops_;  // A slice is a run of width_ elements at each step of these.
  std::int64_t width_ = 1;
  std::int64_t block_;
  std::optional<Level> prefetch_;
  CombineRuns move_ = combine_kernel(DType::u8, Combiner::replace);
};

// The result is dense lists of runs: one list, or one for each step of `planes`, which share the
// slots. Those of the next block are read early, so that the prefetching never pauses.
class ListGatherKernel final : public Kernel {
 public:
  ListGatherKernel(Slots slots, fast::Loops planes, const Problem& problem)
      : slots_(std::move(slots)),
        planes_(std::move(planes)),
        element_bytes_(byte_width(problem.outputs[0].dtype())),
        streams_(planes_.empty() && suits_streaming(bytes_) && streams_gather(problem)),
        level_(touched_bytes(problem) >= std::min(kStreamedBytes, smallest_streamed_traffic())
                   ? Level::second
                   : Level::first) {
    const std::int64_t batch_bytes = slots_.batch_slots * pitch_;
    const bool is_far = batch_bytes > kNearBytes || slots_.count * pitch_ > kFarBytes;
    // Small batches that are read nearly whole are one stream.
    const std::int64_t bytes_a_window = slots_.count * pitch_ / slots_.windows;
    if (is_far && planes_.empty() && batch_bytes <= kCachedBytes / 2 &&
        bytes_a_window <= std::max(bytes_, kCacheLine) && bytes_ <= kCacheLine) {
      table_step_ = bytes_a_window + 1;
    } else if (is_far && total_ * bytes_ > kTileBytes) {
      ahead_ = rows_ahead(bytes_, level_);
    }
    if (planes_.empty() && pitch_ == bytes_ && slots_.components == 1)
      gather_elements_ = element_gather_loop(bytes_, slots_.index_bytes);
    // Adding the offsets in a pass of their own costs more than prefetching from a cache saves.
    if (gather_elements_ != nullptr && slots_.batch_offsets && slots_.count * pitch_ <= kFarBytes)
      ahead_ = 0;
  }

  // Whether the slots of several planes can be listed together, so that a short list costs no more.
  static bool tiles_planes(const Slots& slots, const fast::Loops& planes) {
    const std::int64_t stride = planes[0].strides[kOperand];
    return planes.size() == 1 && slots.windows <= kBlock / 8 && stride >= 0 &&
           stride % slots.pitch == 0 &&
           planes[0].strides[kWindows] == slots.windows * slots.window_stride &&
           stride / slots.pitch <= INT32_MAX / kBlock;
  }

  std::string_view name() const override { return streams_ ? "gather/streamed" : "gather/list"; }
  std::size_t workspace_bytes() const override {
    return planes_.empty() ? 0 : (slots_.windows + kMostRowsAhead) * sizeof(Slot);
  }

  void run(const Buffers& buffers) const override {
    auto* const shared = reinterpret_cast<Slot*>(buffers.workspace);
    if (!planes_.empty()) {
      parallel_ranges(slots_.windows, slots_.windows * (slots_.index_bytes + 4), buffers.threads,
                      [&](Range own) { slots_.read(buffers.input(1), own, shared + own.begin); });
      std::fill_n(shared + slots_.windows, ahead_, 0);
    }
    parallel_ranges(total_, (8 + 2 * bytes_) * total_, buffers.threads, [&](Range own) {
      if (planes_.empty()) return copy_list(buffers, own);
      if (tiles_planes_) return copy_tiled_planes(buffers, own, shared);
      copy_planes(buffers, own, shared);
    });
  }

 private:
  static constexpr std::int64_t kTrustedBlocks = 16;

  // As sorted indices do. The hardware follows those by itself.
  bool lie_close(const Slot* slots, std::int64_t count) const {
    const auto are_close = [&](std::int64_t a, std::int64_t b) {
      return std::abs(a - b) * pitch_ <= kCachedBytes / 2;
    };
    if (!are_close(slots[0], slots[count / 2]) || !are_close(slots[0], slots[count - 1]))
      return false;
    const auto [least, greatest] = slots_.loops.summarize(slots, count);
    return are_close(least, greatest);
  }

  // From memory, the hardware does not run far enough ahead of rows that ascend in small steps.
  static void fetch_as_stream(RowGather& rows) {
    const std::int64_t first = rows.slots[0];
    const std::int64_t step = (rows.slots[rows.count - 1] - first) * rows.pitch / rows.count;
    if (step < 0 || step > 2 * std::max(rows.bytes, kCacheLine)) return;
    rows.next_table = rows.table + first * rows.pitch + 2 * kPrefetchBytes;
    rows.table_step = step + 1;
  }

  // With the slots to prefetch after those.
  void read(const Buffers& buffers, Range windows, Slot* slots) const {
    const Range there{windows.begin, std::min(windows.end + ahead_, slots_.windows)};
    slots_.read(buffers.input(1), there, slots);
    std::fill(slots + there.size(), slots + windows.size() + ahead_, 0);
  }

  void copy_list(const Buffers& buffers, Range own) const {
    std::array<Slot, kBlock + kMostRowsAhead> slots;
    std::optional<Streamer> streamer;
    if (streams_ && Streamer::can_start_at(buffers.output(0))) streamer.emplace();
    // Up to this window, the table is taken to need no prefetching.
    std::int64_t trusted_until = ahead_ == 0 ? own.end : 0;
    for_each_block(own, kBlock, [&](Range block) {
      if (gather_elements_ != nullptr && block.begin < trusted_until &&
          copy_elements(buffers, block))
        return;
      read(buffers, block, slots.data());
      RowGather rows{buffers.output(0) + block.begin * bytes_,
                     buffers.input(0),
                     pitch_,
                     slots.data(),
                     bytes_,
                     block.size(),
                     ahead_,
                     buffers.input(1) + block.end * slots_.index_bytes,
                     slots_.index_bytes};
      rows.next_table = table_after(buffers, block.end);
      rows.table_step = table_step_;
      rows.level = level_;
      if (ahead_ > 0 && lie_close(slots.data(), block.size())) {
        rows.ahead = 0;
        trusted_until = block.end + kTrustedBlocks * kBlock;
        if (level_ == Level::second) fetch_as_stream(rows);
      }
      streamer ? stream(*streamer, rows) : gather_rows(rows);
    });
  }

  // About where the batch after that of the window is read.
  const std::byte* table_after(const Buffers& buffers, std::int64_t window) const {
    if (table_step_ == 0) return buffers.input(0);
    const std::int64_t each = slots_.windows / slots_.batches;
    return buffers.input(0) + (window / each + 1) * slots_.batch_stride * pitch_ +
           window % each * table_step_;
  }

  // Returns false if an index is out of range.
  bool copy_elements(const Buffers& buffers, Range windows) const {
    bool are_inside = true;
    const auto copy = [&](Range some, std::int64_t base, const Slot* offsets) {
      are_inside &= gather_elements_(
          {buffers.output(0) + some.begin * bytes_, buffers.input(0) + base * bytes_,
           buffers.input(1) + some.begin * slots_.index_bytes, offsets, some.size(),
           slots_.strides[0], slots_.last_starts[0], table_after(buffers, some.begin + kBlock),
           table_step_, slots_.windows * slots_.index_bytes > kFarBytes});
    };
    slots_.batch_offsets ? slots_.batch_offsets->for_each_part(windows, copy)
                         : copy(windows, 0, nullptr);
    return are_inside;
  }

  static void stream(const Streamer& streamer, RowGather rows) {
    alignas(kCacheLine) std::array<std::byte, kShortestStreamedRun> stage;
    const std::int64_t together = std::max<std::int64_t>(kShortestStreamedRun / rows.bytes, 1);
    for_each_block({0, rows.count}, together, [&](Range some) {
      const Slot* const slots = rows.slots + some.begin;
      const std::byte* from = stage.data();
      if (together > 1) {
        gather_rows({stage.data(), rows.table, rows.pitch, slots, rows.bytes, some.size(),
                     rows.ahead, rows.next_list + some.begin * rows.next_step, rows.next_step,
                     rows.next_table + some.begin * rows.table_step, rows.table_step, rows.level});
      } else {
        prefetch(rows.table + slots[rows.ahead] * rows.pitch, std::min(rows.bytes, kPrefetchBytes));
        from = rows.table + slots[0] * rows.pitch;
      }
      streamer.copy(rows.to + some.begin * rows.bytes, from, some.size() * rows.bytes);
    });
  }

  void copy_planes(const Buffers& buffers, Range own, const Slot* slots) const {
    const std::int64_t each = slots_.windows;
    fast::Walk plane(planes_, own.begin / each);
    for (std::int64_t at = own.begin, first = at % each; at < own.end; first = 0, plane.next()) {
      const std::int64_t count = std::min(each - first, own.end - at);
      gather_rows({.to = buffers.output(0) + plane[kWindows] * element_bytes_ + first * bytes_,
                   .table = buffers.input(0) + plane[kOperand] * element_bytes_,
                   .pitch = pitch_,
                   .slots = slots + first,
                   .bytes = bytes_,
                   .count = count,
                   .ahead = ahead_,
                   .level = level_});
      at += count;
    }
  }

  void copy_tiled_planes(const Buffers& buffers, Range own, const Slot* slots) const {
    const std::int64_t each = slots_.windows;
    const std::int64_t stride = planes_[0].strides[kOperand];
    const Range planes{own.begin / each, own.end / each};
    // Listing a plane costs as much as copying it, and a call as much as some dozens of elements.
    const std::int64_t together =
        std::min({std::max(planes.size() / 8, 64 / each), planes.size(), kBlock / each});
    SlotBlock tile;
    const auto step = static_cast<Slot>(stride / slots_.pitch);
    for (std::int64_t i = 0; i < each; ++i) {
      for (std::int64_t plane = 0; plane < together; ++plane)
        tile[plane * each + i] = slots[i] + plane * step;
    }
    for_each_block(planes, together, [&](Range some) {
      gather_rows({buffers.output(0) + some.begin * each * bytes_,
                   buffers.input(0) + some.begin * stride * element_bytes_, pitch_, tile.data(),
                   bytes_, some.size() * each});
    });
  }

  Slots slots_;
  fast::Loops planes_;
  std::int64_t element_bytes_;
  std::int64_t bytes_ = slots_.window_stride * element_bytes_;
  std::int64_t pitch_ = slots_.pitch * element_bytes_;
  std::int64_t total_ = slots_.windows * fast::count_steps(planes_);
  bool streams_;
  Level level_;
  bool tiles_planes_ = !planes_.empty() && tiles_planes(slots_, planes_);
  std::int64_t ahead_ = 0;
  std::int64_t table_step_ = 0;
  GatherElements gather_elements_ = nullptr;
};

// Slices of several runs that lie together in the result, such as patches of an image.
class BlockGatherKernel final : public Kernel {
 public:
  BlockGatherKernel(IndexedWindows geometry, const fast::Loops& window, const Problem& problem)
      : geometry_(std::move(geometry)),
        bytes_(byte_width(problem.outputs[0].dtype())),
        traffic_(2 * problem.outputs[0].bytes()),
        copy_(window, bytes_) {
    if (problem.inputs[0].bytes() <= kCachedBytes) return;
    fast::Walk walk(window);
    do {
      const std::int64_t offset = walk[kFrom] * bytes_;
      if (lines_.empty() || std::abs(offset - lines_.back()) >= kCacheLine)
        lines_.push_back(offset);
    } while (lines_.size() < kMostLines && walk.next());
  }

  std::string_view name() const override { return "gather/blocks"; }

  void run(const Buffers& buffers) const override {
    if (geometry_.count < kFewSlices) return copy(buffers, {0, geometry_.count}, buffers.threads);
    parallel_ranges(geometry_.count, traffic_, buffers.threads,
                    [&](Range own) { copy(buffers, own, 1); });
  }

 private:
  static constexpr std::int64_t kFewSlices = 8;
  static constexpr std::size_t kMostLines = 16;

  void copy(const Buffers& buffers, Range own, int threads) const {
    std::array<std::int64_t, kBlock> sources;
    std::array<std::int64_t, kBlock> targets;
    for_each_block(own, kBlock, [&](Range block) {
      locate_clamped(geometry_, buffers.input(1), block, {sources.data(), targets.data()});
      for (std::int64_t i = 0; i < block.size(); ++i) {
        const std::byte* const later =
            buffers.input(0) + sources[std::min(i + 4, block.size() - 1)] * bytes_;
        for (const std::int64_t line : lines_) prefetch_line<Level::second>(later + line);
        copy_.run(buffers.output(0) + targets[i] * bytes_, buffers.input(0) + sources[i] * bytes_,
                  threads);
      }
    });
  }

  IndexedWindows geometry_;
  std::int64_t bytes_;
  std::int64_t traffic_;
  StridedCopy copy_;
  std::vector<std::int64_t> lines_;  // The first few of a slice, to prefetch.
};

}  // namespace

KernelPointer make_kernel(const Gather& op, const Problem& problem) {
  if (contains(op.slice_sizes, 0)) return std::make_unique<GatherKernel>(op, problem);
  IndexedWindows geometry(op, problem);
  const std::int64_t bytes = byte_width(problem.outputs[0].dtype());
  const std::int64_t size = fast::count_steps(geometry.window);
  fast::Loops window = fast::coalesced(geometry.window);
  fast::Loops planes = window;
  const std::int64_t width =
      !planes.empty() && is_contiguous(planes.back()) ? fast::pop_innermost(planes).size : 1;
  std::optional<Slots> slots = Slots::of(geometry, Slots::Outside::clamped);
  if (slots && slots->window_stride == width &&
      (planes.empty() || geometry.count * width * bytes >= kShortRun ||
       ListGatherKernel::tiles_planes(*slots, planes)) &&
      !(planes.empty() && repays_bins(*slots, width * bytes, problem)))
    return std::make_unique<ListGatherKernel>(std::move(*slots), std::move(planes), problem);
  if ((geometry.count == 1 || geometry.line.strides[kWindows] == size) && !planes.empty() &&
      size * bytes >= kCacheLine) {
    for (fast::Loop& loop : window) loop.strides = {loop.strides[kWindows], loop.strides[kOperand]};
    return std::make_unique<BlockGatherKernel>(std::move(geometry), window, problem);
  }
  return std::make_unique<GatherKernel>(op, problem);
}

}  // namespace optruth::cpu
