#include "conformance/backends/guarded_run.h"

#include "conformance/backends/guarded_buffer.h"
#include "interpreter/ir/single_op.h"
#include "optruth/cpu.h"

namespace optruth {

Tensors run_guarded(const Op& op, const Tensors& inputs, const PlanOptions& options,
                    const Limits& limits, int threads) {
  BoundOp bound = bind_values(op, inputs);
  const std::span<const Tensor> taken(inputs.data(), bound.input_count);
  std::vector<InputView> input_views;
  input_views.reserve(taken.size());
  for (const Tensor& input : taken) input_views.emplace_back(input.shape(), input.bytes().data());
  auto* count = find_attribute<std::int64_t>(bound.op, Meaning::nonzero_count);
  if (count != nullptr && taken.size() == 1) *count = cpu::count_nonzero(input_views[0], threads);
  const cpu::Plan plan(*public_op(bound.op), shapes_of(taken), options);

  std::vector<GuardedBuffer> buffers;
  std::vector<OutputView> output_views;
  for (const Shape& shape : plan.output_shapes()) {
    check_tensor_size(shape, limits);
    buffers.emplace_back(shape.bytes(), byte_width(part_type(shape.dtype())));
    output_views.emplace_back(shape, buffers.back().bytes().data());
  }
  GuardedBuffer workspace(plan.workspace_bytes(), 1);
  plan.run(input_views, output_views, workspace.bytes(), threads);

  workspace.check("its workspace");
  return guarded_results(plan.output_shapes(), buffers);
}

}  // namespace optruth
