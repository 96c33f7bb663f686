#include "interpreter/eval/accumulator.h"
#include "spec/ops/constraints.h"

namespace optruth {

template <>
Tensors evaluate(const Reduce& op, Invocation& call) {
  const Dims& operand_dims = call.inputs[0].dims();
  const Dims kept = other_axes(std::ssize(operand_dims), op.dimensions);
  Accumulator results(op.combiner, call, filled_with_inits(call),
                      std::span(call.inputs).first(call.results.size()));
  std::int64_t source = 0;
  Dims result_index(kept.size());
  for_each_index(operand_dims, [&](const Dims& operand_index) {
    for (std::size_t i = 0; i < kept.size(); ++i) result_index[i] = operand_index[kept[i]];
    results.fold(offset_of(result_index, call.results[0].dims()), source++);
  });
  return results.take();
}

}  // namespace optruth
