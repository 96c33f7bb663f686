#include "interpreter/eval/pointwise.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/unary.h"

namespace optruth {

Scalar element(const Elementwise& op, const PointwiseOperands& x) {
  if (op.kind == Function::clamp) {
    return apply(Function::minimum, apply(Function::maximum, x[1], x[0]), x[2]);
  }
  if (op.kind == Function::complex) return make_complex(x[0], x[1]);
  return row_of(op.kind).arity == 1 ? apply(op.kind, x[0]) : apply(op.kind, x[0], x[1]);
}

}  // namespace optruth
