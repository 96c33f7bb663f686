#include <algorithm>
#include <utility>

#include "fastpath/common/dispatch.h"
#include "fastpath/common/views.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/tuning.h"
#include "optruth/cpu.h"
#include "spec/types/errors.h"

namespace optruth::cpu {
namespace {

constexpr auto kMakeKernel = [](const auto& op,
                                const Problem& problem) -> decltype(make_kernel(op, problem)) {
  return make_kernel(op, problem);
};

}  // namespace

KernelPointer pick_kernel(const Op& op, const Problem& problem) {
  if (!fast::needs_kernel(op, problem)) return nullptr;
  if (KernelPointer packing = make_packing_kernel(op, problem)) return packing;
  return fast::pick_kernel<KernelPointer>(op, problem, kMakeKernel);
}

struct Plan::State {
  Signature signature;
  KernelPointer kernel{};  // Null if there is nothing to write.
  std::size_t workspace_bytes = 0;

  void run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
           std::span<std::byte> workspace, int threads) const {
    workspace = used_part(workspace, workspace_bytes);
    std::byte* const aligned = aligned_start(workspace, kCacheLine);
    check_views(signature, inputs, outputs, workspace, aligned);
    const IeeeMode mode;
    if (kernel) kernel->run({inputs, outputs, aligned, threads});
  }
};

Plan::Plan(Op op, std::vector<Shape> inputs, PlanOptions options)
    : Plan(std::move(op), std::move(inputs), options, {}) {}

Plan::Plan(Op op, std::vector<Shape> inputs, PlanOptions options, std::vector<Dims> strides) {
  Shapes outputs = fast::resolve(op, inputs);
  if (!has_fast_path(op))
    fail(ErrorKind::unsupported, "{} has no CPU fast path", fast::name_of_op(op));
  strides = checked_strides(inputs, std::move(strides));
  State state{{std::move(inputs), std::move(outputs), fast::runs_in_place(op), std::move(strides)}};
  const Signature& signature = state.signature;
  state.kernel = pick_kernel(op, {signature.inputs, signature.outputs, options, signature.strides});
  // The views are checked before the kernel starts, so the two share the workspace.
  const std::size_t needed = std::max(view_scratch_bytes(state.signature),
                                      state.kernel ? state.kernel->workspace_bytes() : 0);
  state.workspace_bytes = needed == 0 ? 0 : needed + kCacheLine - 1;
  state_ = std::make_shared<const State>(std::move(state));
}

const std::vector<Shape>& Plan::input_shapes() const { return state_->signature.inputs; }

const std::vector<Shape>& Plan::output_shapes() const { return state_->signature.outputs; }

std::size_t Plan::workspace_bytes() const { return state_->workspace_bytes; }

std::string_view Plan::kernel_name() const {
  return state_->kernel ? state_->kernel->name() : "empty";
}

void Plan::run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
               std::span<std::byte> workspace, int threads) const {
  require(threads >= 0, {}, "threads is {}, but must be 0 or more", threads);
  const UsingExecutor none(nullptr);
  state_->run(inputs, outputs, workspace, threads);
}

void Plan::run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
               std::span<std::byte> workspace, Executor& executor) const {
  const UsingExecutor own(&executor);
  state_->run(inputs, outputs, workspace, checked_threads(executor));
}

void run(const Op& op, std::span<const InputView> inputs, std::span<const OutputView> outputs,
         int threads, PlanOptions options) {
  const Plan plan(op, fast::shapes_of_views(inputs), options, strides_of_views(inputs));
  const auto workspace = std::make_unique_for_overwrite<std::byte[]>(plan.workspace_bytes());
  plan.run(inputs, outputs, {workspace.get(), plan.workspace_bytes()}, threads);
}

bool has_fast_path(const Op& op) { return fast::has_kernel(op, kMakeKernel); }

}  // namespace optruth::cpu
