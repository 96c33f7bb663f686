// Scatters of wide rows that outnumber those of the operand, so that many meet the same row. Moving
// a row costs far more than sorting its index, and both kernels move each of the operand's once.
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/scatter/layout.h"

namespace optruth::cpu {
namespace {

class RevisitingKernel : public Kernel {
 public:
  RevisitingKernel(Combiner combiner, DType dtype, const ScatterLayout& layout)
      : combine_(combine_kernel(dtype, combiner)),
        slots_(*layout.slots),
        width_(layout.width),
        row_bytes_(layout.width * byte_width(dtype)) {}

 protected:
  void combine(const Buffers& buffers, Starts starts, std::int64_t count) const {
    combine_({buffers.outputs[0].dtype, buffers.output(0), buffers.input(2), starts.operand,
              starts.windows, count, width_, true});
  }

  CombineRuns combine_;
  Slots slots_;
  std::int64_t width_;
  std::int64_t row_bytes_;
};

// Threads own bins, whose rows come in canonical order.
class BinnedRows final : public RevisitingKernel {
 public:
  using RevisitingKernel::RevisitingKernel;
  std::string_view name() const override { return "scatter/binned-rows"; }
  std::size_t workspace_bytes() const override { return bins_.workspace_bytes(); }

  void run(const Buffers& buffers) const override {
    bins_.visit_in_bins(
        buffers, 2 * slots_.windows * row_bytes_,
        [&](Starts starts, std::int64_t count) { combine(buffers, starts, count); });
  }

 private:
  Bins bins_{slots_, 0};
};

// With `replace`, only the last update of a row need be read.
class LastRows final : public RevisitingKernel {
 public:
  using RevisitingKernel::RevisitingKernel;
  std::string_view name() const override { return "scatter/last-rows"; }
  std::size_t workspace_bytes() const override { return sizeof(std::int64_t) * (slots_.count + 1); }

  void run(const Buffers& buffers) const override {
    auto* const last = reinterpret_cast<std::int64_t*>(buffers.workspace);
    std::fill_n(last, slots_.count, -1);
    std::array<Slot, kBlock> slots;
    for_each_block({0, slots_.windows}, kBlock,
                   [&, spare = static_cast<Slot>(slots_.count)](Range block) {
                     slots_.read(buffers.input(1), block, slots.data());
                     for (std::int64_t i = 0; i < block.size(); ++i)
                       last[std::min(slots[i], spare)] = block.begin + i;
                   });
    parallel_ranges(slots_.count, 2 * slots_.count * row_bytes_, buffers.threads, [&](Range own) {
      std::array<std::int64_t, kBlock> targets;
      std::array<std::int64_t, kBlock> sources;
      for_each_block(own, kBlock, [&](Range block) {
        std::int64_t count = 0;
        for (std::int64_t slot = block.begin; slot < block.end; ++slot) {
          targets[count] = slot * slots_.pitch;
          sources[count] = last[slot] * slots_.window_stride;
          count += last[slot] >= 0 ? 1 : 0;
        }
        combine(buffers, {targets.data(), sources.data()}, count);
      });
    });
  }
};

}  // namespace

KernelPointer make_revisiting_scatter(const Scatter& op, DType dtype, const ScatterLayout& layout) {
  const std::optional<Slots>& slots = layout.slots;
  if (layout.kind != ScatterLayout::Kind::rows || !slots || slots->windows < slots->count ||
      op.unique_indices)
    return nullptr;
  const std::int64_t row_bytes = layout.width * byte_width(dtype);
  if (op.combiner == Combiner::replace && row_bytes >= kCacheLine / 2)
    return std::make_unique<LastRows>(op.combiner, dtype, layout);
  if (slots->batches > 1 || !Bins::suit(*slots, row_bytes)) return nullptr;
  return std::make_unique<BinnedRows>(op.combiner, dtype, layout);
}

}  // namespace optruth::cpu
