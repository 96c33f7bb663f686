// Ops whose result at an index depends only on their inputs at that index.
#pragma once

#include <array>
#include <functional>

#include "interpreter/eval/invocation.h"

namespace optruth {

using PointwiseOperands = std::array<Scalar, 3>;
using Pointwise = std::function<Scalar(const PointwiseOperands&)>;

// Such an op's file defines its overload in place of evaluate().
Scalar element(const Elementwise& op, const PointwiseOperands& x);
Scalar element(const Compare& op, const PointwiseOperands& x);
Scalar element(const Select& op, const PointwiseOperands& x);
Scalar element(const Convert& op, const PointwiseOperands& x);

template <class T>
concept PointwiseOp = requires(const T& op, const PointwiseOperands& x) { element(op, x); };

// Empty for any other op.
Pointwise pointwise_function(const Op& op);

// An input of rank 0 stands for its value at every index.
Tensor evaluate_pointwise(const Pointwise& function, const Tensors& inputs, const Shape& result);

}  // namespace optruth
