// Running an op that has an `element` hook.
#pragma once

#include "interpreter/eval/implementation.h"

namespace optruth {

inline bool has_element_hook(const AnyOp& op) {
  return implementation_of(op).pointwise.element != nullptr;
}

inline Scalar element_of(const AnyOp& op, const PointwiseOperands& x) {
  return implementation_of(op).pointwise.element(op, x);
}

// In both, an input of rank 0 stands for its value at every offset.
PointwiseOperands operands_at(const Tensors& inputs, std::int64_t offset);
Tensor evaluate_pointwise(const AnyOp& op, const Tensors& inputs, const Shape& result);

}  // namespace optruth
