#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/types/limits.h"

namespace optruth {

template <>
Fields fields(nd4j::Tear& op) {
  return {{"axes", &op.axes}};
}

template <>
Shapes resolve(nd4j::Tear& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& x = inputs[0];
  require_distinct_axes("nd4j.tear.axes", {"axes", op.axes}, x);
  std::ranges::sort(op.axes);
  const std::int64_t count = count_elements(take(x.dims(), other_axes(x.rank(), op.axes)));
  if (count > kMaxResults)
    fail(ErrorKind::limit, "{} results are past the limit of {}", count, kMaxResults);
  Shapes results(count, Shape(x.dtype(), take(x.dims(), op.axes)));
  return results;
}

}  // namespace optruth
