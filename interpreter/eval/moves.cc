#include "interpreter/eval/moves.h"

namespace optruth {

Tensors move_labels(const AnyOp& op, const Invocation& call, Tensors labels) {
  const Operands operands = operands_of(op, labels.size());
  DType label_type = DType::s64;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (operands[i].steers()) {
      labels[i] = call.inputs[i];
    } else {
      label_type = labels[i].dtype();
    }
  }
  Shapes results;
  for (const Shape& result : call.results) results.emplace_back(label_type, result.dims());
  return invoke(op, {std::move(labels), std::move(results), call.semantics, call.limits});
}

}  // namespace optruth
