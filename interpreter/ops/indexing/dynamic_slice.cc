#include "interpreter/eval/invocation.h"
#include "interpreter/eval/start_indices.h"

namespace optruth {

template <>
Tensors evaluate(const DynamicSlice& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  const Dims start =
      clamp_starts(std::span(call.inputs).subspan(1), op.slice_sizes, operand.dims());
  Dims operand_index(start.size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    std::ranges::transform(start, result_index, operand_index.begin(), std::plus());
    return operand.at(operand_index);
  })};
}

}  // namespace optruth
