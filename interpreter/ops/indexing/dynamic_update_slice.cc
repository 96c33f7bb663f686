#include "interpreter/eval/invocation.h"
#include "interpreter/eval/start_indices.h"

namespace optruth {

template <>
Tensors evaluate(const DynamicUpdateSlice& /*op*/, Invocation& call) {
  Tensor result = std::move(call.inputs[0]);
  const Tensor& update = call.inputs[1];
  const Dims start = clamp_starts(std::span(call.inputs).subspan(2), update.dims(), result.dims());
  Dims result_index(start.size());
  for_each_index(update.dims(), [&](const Dims& update_index) {
    std::ranges::transform(start, update_index, result_index.begin(), std::plus());
    result.set(result_index, update.at(update_index));
  });
  return {result};
}

}  // namespace optruth
