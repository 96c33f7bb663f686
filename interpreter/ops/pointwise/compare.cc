#include "interpreter/eval/pointwise.h"
#include "interpreter/numeric/arithmetic.h"

namespace optruth {

Scalar element(const Compare& op, const PointwiseOperands& x) {
  return from_bool(compare(op, x[0], x[1]));
}

}  // namespace optruth
