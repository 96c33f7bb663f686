// Copies the operands, and picks the cheapest strategy that gives the promised bits.
#include "fastpath/cuda/scatter/strategy.h"

namespace optruth::cuda {
namespace {

KernelPointer pick_strategy(const Scatter& op, const Problem& problem) {
  const Slices slices(op, problem);
  if (op.combiner == Combiner::replace) {
    return suits_stores(slices, problem) ? make_stores_kernel(slices, problem)
                                         : make_last_writer_kernel(slices, problem);
  }
  const bool atomics = std::ranges::all_of(problem.outputs, [&](const Shape& output) {
    return suits_atomics(output.dtype(), op.combiner, slices.elements(), problem.options.order);
  });
  return atomics && !slices.are_unique() ? make_atomics_kernel(slices, op.combiner, problem)
                                         : make_chains_kernel(slices, op.combiner, problem);
}

class ScatterKernel final : public Kernel {
 public:
  ScatterKernel(const Scatter& op, const Problem& problem)
      : elements_(problem.outputs[0].elements()) {
    if (problem.inputs.back().elements() == 0) return;
    strategy_ = pick_strategy(op, problem);
    reserve(strategy_->workspace_bytes());
  }

  std::string_view name() const override { return strategy_ ? strategy_->name() : "scatter/copy"; }

  void run(const Buffers& buffers) const override {
    for (std::size_t i = 0; i < buffers.outputs.size(); ++i) {
      buffers.queue.copy(buffers.output(i), buffers.input(i),
                         elements_ * byte_width(buffers.outputs[i].dtype));
    }
    if (strategy_) strategy_->run(buffers);
  }

 private:
  std::int64_t elements_;
  KernelPointer strategy_;  // Null if there are no updates.
};

}  // namespace

KernelPointer make_kernel(const Scatter& op, const Problem& problem) {
  return std::make_unique<ScatterKernel>(op, problem);
}

}  // namespace optruth::cuda
