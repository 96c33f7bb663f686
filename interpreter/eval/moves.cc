#include "interpreter/eval/moves.h"

namespace optruth {

Tensors move_labels(const AnyOp& op, const Invocation& call, Tensors labels) {
  const Operands operands = operands_of(op, labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (operands[i].steers()) labels[i] = call.inputs[i];
  }
  Shapes results;
  for (const Shape& result : call.results) results.emplace_back(DType::s64, result.dims());
  return invoke(op, {std::move(labels), std::move(results), call.semantics, call.limits});
}

}  // namespace optruth
