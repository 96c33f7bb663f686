#include "interpreter/eval/pointwise.h"

namespace optruth {

Scalar element(const Select& /*op*/, const PointwiseOperands& x) {
  return x[0].bits != 0 ? x[1] : x[2];
}

}  // namespace optruth
