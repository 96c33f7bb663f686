#include <array>
#include <memory_resource>
#include <utility>

#include "fastpath/common/dispatch.h"
#include "fastpath/common/strides.h"
#include "fastpath/common/views.h"
#include "fastpath/cuda/kernel.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::cuda {
namespace {

constexpr auto kMakeKernel = [](const auto& op,
                                const Problem& problem) -> decltype(make_kernel(op, problem)) {
  return make_kernel(op, problem);
};

bool sets_accumulate_in(const Op& op) {
  return std::visit(
      [](const auto& typed) {
        if constexpr (requires { typed.accumulate_in; }) return typed.accumulate_in.has_value();
        return false;
      },
      op);
}

void refuse_strides(const Shapes& shapes, std::span<const InputView> inputs) {
  for (std::size_t i = 0; i < std::min(shapes.size(), inputs.size()); ++i) {
    if (!fast::same_layout(shapes[i], inputs[i].strides, {}))
      fail(ErrorKind::unsupported, "input {} is strided, but a CUDA plan takes only dense views",
           i);
  }
}

// The workspace is out of the host's reach, so the views are sorted on the stack while they fit.
void check_device_views(const Signature& signature, const Buffers& buffers,
                        std::span<const std::byte> workspace) {
  refuse_strides(signature.inputs, buffers.inputs);
  std::array<std::byte, 8 << 10> stack;
  std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
  auto* const scratch = static_cast<std::byte*>(memory.allocate(view_scratch_bytes(signature)));
  check_views(signature, buffers.inputs, buffers.outputs, workspace, scratch);
}

}  // namespace

KernelPointer pick_kernel(const Op& op, const Problem& problem) {
  return fast::pick_kernel<KernelPointer>(op, problem, kMakeKernel);
}

struct Plan::State {
  Signature signature;
  KernelPointer kernel{};  // Null if there is nothing to write.
};

Plan::Plan(Op op, std::vector<Shape> inputs, PlanOptions options) {
  Shapes outputs = fast::resolve(op, inputs);
  if (!has_fast_path(op)) {
    fail(ErrorKind::unsupported, "{}{} has no CUDA fast path", fast::name_of_op(op),
         sets_accumulate_in(op) ? " with accumulate_in" : "");
  }
  KernelPointer kernel = pick_kernel(op, {inputs, outputs, options});
  state_ = std::make_shared<const State>(
      Signature{std::move(inputs), std::move(outputs), fast::runs_in_place(op)}, std::move(kernel));
}

const std::vector<Shape>& Plan::input_shapes() const { return state_->signature.inputs; }

const std::vector<Shape>& Plan::output_shapes() const { return state_->signature.outputs; }

std::size_t Plan::workspace_bytes() const {
  const std::size_t needed = state_->kernel ? state_->kernel->workspace_bytes() : 0;
  return needed == 0 ? 0 : needed + kWorkspaceAlignment - 1;
}

std::string_view Plan::kernel_name() const {
  return state_->kernel ? state_->kernel->name() : "empty";
}

bool Plan::synchronizes() const { return state_->kernel && state_->kernel->synchronizes(); }

void Plan::run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
               std::span<std::byte> workspace, Stream stream) const {
  workspace = used_part(workspace, workspace_bytes());
  const Buffers buffers{inputs, outputs, aligned_start(workspace, kWorkspaceAlignment),
                        Queue(stream)};
  check_device_views(state_->signature, buffers, workspace);
  if (state_->kernel) state_->kernel->run(buffers);
}

void run(const Op& op, std::span<const InputView> inputs, std::span<const OutputView> outputs,
         Stream stream, PlanOptions options) {
  const Plan plan(op, fast::shapes_of_views(inputs), options);
  PoolMemory workspace(plan.workspace_bytes(), stream);
  plan.run(inputs, outputs, workspace.bytes(), stream);
  workspace.release();
}

bool has_fast_path(const Op& op) {
  if (const auto* elementwise = std::get_if<Elementwise>(&op))
    return combiner_of({elementwise->kind}).has_value();
  return !sets_accumulate_in(op) && fast::has_kernel(op, kMakeKernel);
}

}  // namespace optruth::cuda
