// With `accumulate_in`, a row must meet all its updates before it is rounded. A wide copy of the
// operand might be huge, so the updates are sorted by their target instead, unless they already
// are. Each row is then widened on the stack, folded, and rounded back.
#include <atomic>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/scatter/rows.h"
#include "fastpath/cpu/sort/quicksort.h"

namespace optruth::cpu {
namespace {

// An update's target above its position. Those that are skipped sort last.
using Entry = std::int64_t;
Entry entry_of(Slot slot, std::int64_t position) {
  return Entry{slot & INT32_MAX} << 32 | position;
}
std::int64_t slot_of(Entry entry) { return entry >> 32; }
std::int64_t position_of(Entry entry) { return entry & UINT32_MAX; }

class GroupedKernel final : public Kernel {
 public:
  GroupedKernel(RowScatter scatter, DType accumulator, fast::Loops planes)
      : scatter_(std::move(scatter)),
        planes_(std::move(planes)),
        sum_bytes_(byte_width(accumulator)),
        fold_({scatter_.dtype, accumulator, scatter_.combiner, scatter_.weights.has_value()}),
        widen_(scatter_.dtype, accumulator),
        round_(accumulator, scatter_.dtype) {}

  std::string_view name() const override {
    return scatter_.sources ? "gather_scatter/grouped" : "scatter/grouped";
  }
  std::size_t workspace_bytes() const override {
    return count_ * (2 * sizeof(Entry) + (scatter_.sources ? sizeof(Slot) : 0));
  }

  void run(const Buffers& buffers) const override {
    const std::span<const Entry> entries = sorted_entries(buffers);
    const std::int64_t count = std::ssize(entries);
    const auto group_from = [&](std::int64_t i) -> std::size_t {
      if (i == 0) return 0;
      return std::ranges::upper_bound(entries, slot_of(entries[i - 1]), {}, slot_of) -
             entries.begin();
    };
    const std::int64_t traffic =
        2 * count * fast::count_steps(planes_) * std::max(scatter_.row_bytes(), kCacheLine);
    parallel_ranges(count, traffic, buffers.threads, [&](Range own) {
      const std::span groups = entries.first(group_from(own.end)).subspan(group_from(own.begin));
      fast::Walk plane(planes_);
      do {
        for_each_block({0, scatter_.width}, kTileBytes / sum_bytes_ / 2, [&](Range columns) {
          fold_groups(buffers, groups,
                      {plane[kOperand] + columns.begin, plane[kWindows] + columns.begin},
                      columns.size());
        });
      } while (plane.next());
    });
  }

 private:
  Slot* source_rows(const Buffers& buffers) const {
    return reinterpret_cast<Slot*>(buffers.workspace + 2 * count_ * sizeof(Entry));
  }

  std::span<const Entry> sorted_entries(const Buffers& buffers) const {
    auto* const entries = reinterpret_cast<Entry*>(buffers.workspace);
    std::atomic<bool> ascends = true;
    parallel_ranges(count_, 32 * count_, buffers.threads, [&](Range own) {
      std::array<Slot, kBlock + 1> slots;
      bool descends = false;
      for_each_block(own, kBlock, [&](Range block) {
        const Range read = Range{block.begin, block.end + 1}.within({0, count_});
        slots[block.size()] = kNoSlot;
        scatter_.targets.read(buffers.input(scatter_.target_indices), read, slots.data());
        for (std::int64_t i = 0; i < block.size(); ++i) {
          entries[block.begin + i] = entry_of(slots[i], block.begin + i);
          descends |= slots[i] > slots[i + 1];
        }
      });
      if (descends) ascends = false;
      if (scatter_.sources)
        scatter_.sources->read(buffers.input(scatter_.source_indices), own,
                               source_rows(buffers) + own.begin);
    });
    if (!ascends)
      parallel_sort(sort_, {entries, entries + count_, count_},
                    count_parts(kCacheLine * count_, buffers.threads));
    return {entries, std::lower_bound(entries, entries + count_, entry_of(kNoSlot, 0))};
  }

  // `first` has the offsets of the columns in the operand and in the updates.
  void fold_groups(const Buffers& buffers, std::span<const Entry> entries, fast::Offsets first,
                   std::int64_t width) const {
    alignas(kCacheLine) std::array<std::byte, kTileBytes> sums;
    alignas(kCacheLine) std::array<std::byte, kBlock * sizeof(double)> weights;
    std::array<std::int64_t, kBlock + RowScatter::kMostAhead> taps;
    std::array<Fold, kBlock> folds;
    const std::int64_t row_bytes = width * sum_bytes_;
    const std::size_t capacity = kTileBytes / row_bytes;
    const std::int64_t ahead = scatter_.taps_ahead();
    const auto row_of = [&](Entry entry) {
      return buffers.output(scatter_.output) +
             (first[kOperand] + slot_of(entry) * scatter_.targets.pitch) * bytes_;
    };
    // Whether the first row of the sums goes on from the last round.
    for (bool resumes = false; !entries.empty();) {
      std::size_t rows = 0;
      std::int32_t count = 0;
      for (const std::int64_t most = std::min(std::ssize(entries), kBlock);
           count < most && rows < capacity; ++rows) {
        const std::int32_t begin = count;
        while (count < most && slot_of(entries[count]) == slot_of(entries[begin])) ++count;
        folds[rows] = {static_cast<std::int64_t>(rows) * width, first[kWindows], begin, count};
        if (rows > 0 || !resumes)
          widen_(sums.data() + rows * row_bytes, row_of(entries[begin]), width);
      }
      for (std::int64_t i = 0; i < count + ahead; ++i)
        taps[i] = source_of(buffers, entries[std::min<std::size_t>(i, entries.size() - 1)]);
      if (scatter_.weights)
        list_weights(buffers.input(*scatter_.weights), entries.first(count), weights.data());
      fold_({sums.data(), buffers.input(scatter_.updates), std::span(folds).first(rows),
             taps.data(), width, weights.data(), ahead});
      resumes =
          count < std::ssize(entries) && slot_of(entries[count]) == slot_of(entries[count - 1]);
      if (resumes) --rows;
      for (std::size_t row = 0; row < rows; ++row)
        round_(row_of(entries[folds[row].begin]), sums.data() + row * row_bytes, width);
      if (resumes) std::memmove(sums.data(), sums.data() + rows * row_bytes, row_bytes);
      entries = entries.subspan(count);
    }
  }

  std::int64_t source_of(const Buffers& buffers, Entry entry) const {
    return scatter_.sources ? source_rows(buffers)[position_of(entry)] * scatter_.sources->pitch
                            : position_of(entry) * scatter_.targets.window_stride;
  }

  void list_weights(const std::byte* all, std::span<const Entry> entries,
                    std::byte* widened) const {
    alignas(kCacheLine) std::array<std::byte, kBlock * sizeof(double)> listed;
    with_mover(bytes_, [&](const auto move) {
      for (std::size_t i = 0; i < entries.size(); ++i)
        move(listed.data() + i * bytes_, all + position_of(entries[i]) * bytes_);
    });
    widen_(widened, listed.data(), std::ssize(entries));
  }

  RowScatter scatter_;
  fast::Loops planes_;
  std::int64_t count_ = scatter_.targets.windows;
  std::int64_t bytes_ = byte_width(scatter_.dtype);
  std::int64_t sum_bytes_;
  Folder fold_;
  Converter widen_;
  Converter round_;
  SortLoops<Entry> sort_ = sort_loops<Entry>();
};

}  // namespace

KernelPointer make_grouped_scatter(RowScatter scatter, DType accumulator, fast::Loops planes) {
  return std::make_unique<GroupedKernel>(std::move(scatter), accumulator, std::move(planes));
}

}  // namespace optruth::cpu
