#include "interpreter/eval/pointwise.h"

namespace optruth {

Scalar element(const Convert& op, const PointwiseOperands& x) { return convert(x[0], op.dtype); }

Tensor converted(Tensor tensor, DType dtype) {
  if (tensor.dtype() == dtype) return tensor;
  return evaluate_pointwise(pointwise_function(Convert{dtype}), {tensor},
                            Shape(dtype, tensor.dims()));
}

}  // namespace optruth
