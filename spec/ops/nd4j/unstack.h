#pragma once

#include "optruth/ops.h"
#include "spec/types/dims.h"

namespace optruth {

// An unstack is the tear that keeps every other axis.
inline nd4j::Tear as_tear(const nd4j::Unstack& op, const Shape& x) {
  return {other_axes(x.rank(), {op.axis})};
}

}  // namespace optruth
