// Scatters of wide rows that outnumber those of the operand, so that many meet the same row. Moving
// a row costs far more than sorting its index, and then each of the operand's moves once.
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/scatter/layout.h"

namespace optruth::cpu {
namespace {

// Threads own bins, whose rows come in canonical order.
class BinnedRows final : public Kernel {
 public:
  BinnedRows(Combiner combiner, DType dtype, const ScatterLayout& layout)
      : combine_(combine_kernel(dtype, combiner)), slots_(*layout.slots), width_(layout.width) {}
  std::string_view name() const override { return "scatter/binned-rows"; }
  std::size_t workspace_bytes() const override { return bins_.workspace_bytes(); }

  void run(const Buffers& buffers) const override {
    const DType dtype = buffers.outputs[0].dtype;
    bins_.visit_in_bins(buffers, 2 * slots_.windows * width_ * byte_width(dtype),
                        [&](Starts starts, std::int64_t count) {
                          combine_({dtype, buffers.output(0), buffers.input(2), starts.operand,
                                    starts.windows, count, width_, Level::second});
                        });
  }

 private:
  CombineRuns combine_;
  Slots slots_;
  std::int64_t width_;
  Bins bins_{slots_, 0};
};

}  // namespace

KernelPointer make_binned_row_scatter(const Scatter& op, DType dtype, const ScatterLayout& layout) {
  const std::optional<Slots>& slots = layout.slots;
  if (layout.kind != ScatterLayout::Kind::rows || !slots || slots->windows < slots->count ||
      op.unique_indices)
    return nullptr;
  const std::int64_t row_bytes = layout.width * byte_width(dtype);
  if (slots->batches > 1 || !Bins::suit(*slots, row_bytes)) return nullptr;
  return std::make_unique<BinnedRows>(op.combiner, dtype, layout);
}

}  // namespace optruth::cpu
