// Runs a lowered op as its direct form, on the caller's own memory.
#include "fastpath/common/direct_views.h"
#include "fastpath/common/strides.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/index_reader.h"
#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {
namespace {

class LoweredKernel final : public Kernel {
 public:
  LoweredKernel(DirectForm form, const Problem& problem)
      : form_(std::move(form)), result_(problem.outputs[0]) {
    const fast::DirectShapes shapes(form_, result_);
    std::vector<Dims> strides;
    for (const Argument& argument : form_.arguments) {
      const std::size_t input = argument.input;
      const bool is_strided =
          argument.source == Argument::Source::input && !problem.is_dense(input);
      strides.push_back(is_strided ? *fast::restrided(problem.inputs[input], problem.strides[input],
                                                      argument.shape.dims())
                                   : Dims{});
    }
    direct_ = pick_kernel(form_.op, {shapes.inputs, shapes.outputs, problem.options, strides});
  }

  std::string_view name() const override { return direct_ ? direct_->name() : "empty"; }
  std::size_t workspace_bytes() const override { return direct_ ? direct_->workspace_bytes() : 0; }

  void run(const Buffers& buffers) const override {
    if (!form_.checked_by.empty()) check_indices(buffers);
    if (!direct_) return;
    fast::with_direct_views(
        form_, buffers.inputs, [&](const Argument& argument) { return make(argument, buffers); },
        [&](std::span<const InputView> views) {
          direct_->run({views, buffers.outputs, buffers.workspace, buffers.threads});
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
  KernelPointer direct_;  // Null if there is nothing to write.
};

}  // namespace

KernelPointer make_lowered_kernel(const Op& op, const Problem& problem) {
  return std::make_unique<LoweredKernel>(fast::direct_form(op, problem), problem);
}

}  // namespace optruth::cpu
