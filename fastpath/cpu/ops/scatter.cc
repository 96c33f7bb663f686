// Picks among the kernels in ../scatter. In each, any element of the output belongs to one thread,
// which meets its updates in canonical order. So results have the same bits on any number of
// threads.
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/scatter/layout.h"

namespace optruth::cpu {
namespace {

KernelPointer pick_updater(const Scatter& op, const Problem& problem) {
  if (problem.inputs.back().elements() == 0) return nullptr;
  ScatterLayout layout(op, problem);
  if (problem.outputs.size() == 1) {
    const DType dtype = problem.outputs[0].dtype();
    if (KernelPointer kernel = make_scalar_scatter(op.combiner, dtype, layout)) return kernel;
    if (KernelPointer kernel = make_revisiting_scatter(op, dtype, layout)) return kernel;
  }
  const bool is_columns = layout.kind == ScatterLayout::Kind::columns;
  return (is_columns ? make_column_scatter : make_range_scatter)(op.combiner, problem,
                                                                 std::move(layout));
}

class ScatterKernel final : public Kernel {
 public:
  ScatterKernel(const Scatter& op, const Problem& problem)
      : operand_size_(problem.outputs[0].elements()), updater_(pick_updater(op, problem)) {}

  std::string_view name() const override { return updater_ ? updater_->name() : "scatter/copy"; }
  std::size_t workspace_bytes() const override {
    return updater_ ? updater_->workspace_bytes() : 0;
  }

  void run(const Buffers& buffers) const override {
    for (std::size_t i = 0; i < buffers.outputs.size(); ++i) {
      parallel_copy(buffers.output(i), buffers.input(i),
                    operand_size_ * byte_width(buffers.outputs[i].dtype), buffers.threads);
    }
    if (updater_) updater_->run(buffers);
  }

 private:
  std::int64_t operand_size_;
  KernelPointer updater_;  // Null if there are no updates.
};

}  // namespace

KernelPointer make_kernel(const Scatter& op, const Problem& problem) {
  return std::make_unique<ScatterKernel>(op, problem);
}

}  // namespace optruth::cpu
