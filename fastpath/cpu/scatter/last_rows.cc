// With `replace`, only the last update of a row counts. The indices are read backwards, until every
// row has been met. The updates that remain never collide, so threads share them out freely.
#include <cstring>

#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/scatter/layout.h"
#include "fastpath/cpu/streamer.h"

namespace optruth::cpu {
namespace {

// The flags of up to so many rows lie on the stack.
constexpr std::int64_t kFewRows = 16 << 10;

class LastRows final : public Kernel {
 public:
  LastRows(DType dtype, const ScatterLayout& layout)
      : slots_(*layout.slots), width_(layout.width), row_bytes_(width_ * byte_width(dtype)) {}
  std::string_view name() const override { return "scatter/last-rows"; }
  std::size_t workspace_bytes() const override { return workspace_.bytes(); }

  void run(const Buffers& buffers) const override {
    auto* const targets = reinterpret_cast<Slot*>(buffers.workspace + targets_start_);
    auto* const windows = reinterpret_cast<Slot*>(buffers.workspace + windows_start_);
    const std::int64_t first = list_last_updates(buffers, targets, windows);
    const std::int64_t count = most_kept_ + 1 - first;
    const std::int64_t traffic = 2 * count * std::max(row_bytes_, kCacheLine / 2);
    const auto prefetch = prefetch_for(2 * count * std::max(row_bytes_, kCacheLine));
    const bool streams = row_bytes_ >= kShortestStreamedRun / 2 &&
                         row_bytes_ % Streamer::kWord == 0 &&
                         streams_result(count * row_bytes_, count * row_bytes_);
    parallel_ranges(count, traffic, buffers.threads, [&](Range own) {
      std::array<std::int64_t, kBlock> to;
      std::array<std::int64_t, kBlock> from;
      for_each_block({first + own.begin, first + own.end}, kBlock, [&](Range block) {
        slots_.loops.spread(targets + block.begin, block.size(), slots_.pitch, 0, to.data());
        slots_.loops.spread(windows + block.begin, block.size(), slots_.window_stride, 0,
                            from.data());
        const Runs runs{buffers.outputs[0].dtype,
                        buffers.output(0),
                        buffers.input(2),
                        to.data(),
                        from.data(),
                        block.size(),
                        width_,
                        prefetch};
        streams ? stream(runs) : move_(runs);
      });
    });
  }

 private:
  // A row that is replaced need not be read first.
  void stream(const Runs& runs) const {
    const Streamer streamer;
    const std::int64_t bytes = byte_width(runs.dtype);
    const std::int64_t ahead = rows_ahead(row_bytes_, Level::second);
    for (std::int64_t i = 0; i < runs.count; ++i) {
      const Upcoming later{runs.updates + runs.sources[std::min(i + ahead, runs.count - 1)] * bytes,
                           kCacheLine, Level::second};
      streamer.copy(runs.out + runs.targets[i] * bytes, runs.updates + runs.sources[i] * bytes,
                    row_bytes_, {&later, 1});
    }
  }

  // Fills the lists from their ends, and returns where they start. Place 0 is spare.
  std::int64_t list_last_updates(const Buffers& buffers, Slot* targets, Slot* windows) const {
    std::array<std::uint8_t, kFewRows + 1> few_flags;
    auto* const is_new = slots_.count <= kFewRows
                             ? few_flags.data()
                             : reinterpret_cast<std::uint8_t*>(buffers.workspace + flags_start_);
    // The last flag stands for the updates that are skipped.
    const auto skipped = static_cast<Slot>(slots_.count);
    std::memset(is_new, 1, skipped);
    is_new[skipped] = 0;
    std::int64_t next = most_kept_;
    std::array<Slot, kBlock> slots;
    bool are_new_rare = false;  // Only then is a branch foreseen.
    for (std::int64_t end = slots_.windows; end > 0 && next > 0; end -= kBlock) {
      const Range block{std::max<std::int64_t>(end - kBlock, 0), end};
      slots_.read(buffers.input(1), block, slots.data());
      // The hardware does not foresee blocks that go backwards.
      prefetch(buffers.input(1) +
                   std::max<std::int64_t>(block.begin - 2 * kBlock, 0) * slots_.index_bytes,
               kBlock * slots_.index_bytes);
      const auto visit = [&](std::int64_t i) {
        const Slot slot = std::min(slots[i], skipped);
        targets[next] = slot;
        windows[next] = block.begin + i;
        next -= std::exchange(is_new[slot], 0);
      };
      const std::int64_t before = next;
      if (are_new_rare) {
#pragma GCC unroll 4
        for (std::int64_t i = block.size() - 1; i >= 0; --i) {
          if (is_new[std::min(slots[i], skipped)] != 0) [[unlikely]]
            visit(i);
        }
      } else {
#pragma GCC unroll 4
        for (std::int64_t i = block.size() - 1; i >= 0; --i) visit(i);
      }
      are_new_rare = before - next <= kBlock / 16;
    }
    return next + 1;
  }

  Slots slots_;
  std::int64_t width_;
  std::int64_t row_bytes_;
  std::int64_t most_kept_ = std::min(slots_.count, slots_.windows);
  CombineRuns move_ = combine_kernel(DType::u8, Combiner::replace);
  WorkspaceLayout workspace_;
  std::size_t flags_start_ = workspace_.add(slots_.count <= kFewRows ? 0 : slots_.count + 1);
  std::size_t targets_start_ = workspace_.add(sizeof(Slot) * (most_kept_ + 1));
  std::size_t windows_start_ = workspace_.add(sizeof(Slot) * (most_kept_ + 1));
};

bool pays_to_look(const Slots& slots, std::int64_t row_bytes) {
  // A narrow row takes no longer to move than to look up, so most must be left out.
  if (row_bytes < kCacheLine / 2)
    return !slots.batch_offsets && slots.windows >= 16 * slots.count + kBlock;
  if (row_bytes <= kCacheLine) return slots.windows * row_bytes >= 2 * kCacheLine * slots.count;
  if (slots.windows >= slots.count) return true;
  const bool has_room_for_flags = slots.count <= std::max(8 * slots.windows, kFewRows);
  const bool are_flags_cheap = slots.count <= std::min(slots.windows * row_bytes / 4, kCachedBytes);
  return has_room_for_flags && are_flags_cheap && slots.windows * row_bytes >= kTileBytes;
}

}  // namespace

KernelPointer make_last_row_scatter(const Scatter& op, DType dtype, const ScatterLayout& layout) {
  if (op.combiner != Combiner::replace || layout.kind != ScatterLayout::Kind::rows ||
      !layout.can_group() || op.unique_indices)
    return nullptr;
  return pays_to_look(*layout.slots, layout.width * byte_width(dtype))
             ? std::make_unique<LastRows>(dtype, layout)
             : nullptr;
}

}  // namespace optruth::cpu
