#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Fields fields(nd4j::Reshape& /*op*/) {
  return {};
}

template <>
Shapes resolve(nd4j::Reshape& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& x = inputs[0];
  Dims dims = op.shape;
  const auto open = std::ranges::find(dims, -1);
  if (open != dims.end()) *open = 1;
  require(std::ranges::all_of(dims, [](std::int64_t extent) { return extent >= 0; }),
          "nd4j.reshape.extents", "the shape {} may have one -1, and nothing else negative",
          op.shape);
  if (open != dims.end()) {
    const std::int64_t others = Shape(x.dtype(), dims).elements();
    require(others > 0, "nd4j.reshape.extents", "the shape {} has a 0, so its -1 is ambiguous",
            op.shape);
    *open = x.elements() / others;
  }
  const Shape result(x.dtype(), dims);
  require(result.elements() == x.elements(), "nd4j.reshape.same-size",
          "the {} elements of {} do not fill the shape {}", x.elements(), x, op.shape);
  return {result};
}

CoreForm core_form(const nd4j::Reshape& /*op*/, InputShapes inputs, const Shape& result) {
  return {Reshape{result.dims()}, {{Argument::Source::input, inputs[0]}}};
}

}  // namespace optruth
