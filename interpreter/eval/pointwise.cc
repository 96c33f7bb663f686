#include "interpreter/eval/pointwise.h"

namespace optruth {

Pointwise pointwise_function(const Op& op) {
  return std::visit(
      []<class T>(const T& typed) -> Pointwise {
        if constexpr (PointwiseOp<T>) {
          return [typed](const PointwiseOperands& x) { return element(typed, x); };
        }
        return nullptr;
      },
      op);
}

Tensor evaluate_pointwise(const Pointwise& function, const Tensors& inputs, const Shape& result) {
  Tensor tensor(result);
  PointwiseOperands operands;
  for (std::int64_t offset = 0; offset < result.elements(); ++offset) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      operands[i] = inputs[i].at(inputs[i].dims().empty() ? 0 : offset);
    }
    tensor.set(offset, function(operands));
  }
  return tensor;
}

}  // namespace optruth
