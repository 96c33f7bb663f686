// Runs an nd4j op as the core op that defines it, on the caller's own memory.
#include "fastpath/common/core_views.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/index_reader.h"
#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {
namespace {

class LoweredKernel final : public Kernel {
 public:
  LoweredKernel(DirectForm form, const Problem& problem)
      : form_(std::move(form)), result_(problem.outputs[0]) {
    core_ = pick_kernel(form_.op, fast::CoreShapes(form_, result_).problem(problem.options));
  }

  std::string_view name() const override { return core_ ? core_->name() : "empty"; }
  std::size_t workspace_bytes() const override { return core_ ? core_->workspace_bytes() : 0; }

  void run(const Buffers& buffers) const override {
    if (!form_.checked_by.empty()) check_indices(buffers);
    if (!core_) return;
    fast::with_core_views(
        form_, buffers.inputs, [&](const Argument& argument) { return make(argument, buffers); },
        [&](std::span<const InputView> views) {
          core_->run({views, buffers.outputs, buffers.workspace, buffers.threads});
        });
  }

 private:
  const void* make(const Argument& argument, const Buffers& buffers) const {
    if (argument.source == Argument::Source::integers) return argument.values.data();
    parallel_ranges(result_.bytes(), result_.bytes(), buffers.threads, [&](Range part) {
      std::memset(buffers.output(0) + part.begin, 0, part.size());
    });
    return buffers.output(0);
  }

  void check_indices(const Buffers& buffers) const {
    const Argument& indices = form_.arguments[1];
    const std::int64_t length = indices.shape.dim(1);
    const std::optional<StrayIndex> stray = find_stray_index(
        indices.shape, buffers.input(indices.input), std::span(result_.dims()).first(length));
    if (stray)
      fail_out_of_range(form_.checked_by, stray->offset / length, stray->offset % length,
                        stray->value, result_);
  }

  DirectForm form_;
  Shape result_;
  KernelPointer core_;  // Null if there is nothing to write.
};

}  // namespace

KernelPointer make_lowered_kernel(const Op& op, const Problem& problem) {
  return std::make_unique<LoweredKernel>(fast::direct_form(op, problem), problem);
}

}  // namespace optruth::cpu
