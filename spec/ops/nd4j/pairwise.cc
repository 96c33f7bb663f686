#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

namespace {

Op core_op(nd4j::Pairwise::Kind kind) {
  switch (kind) {
    using enum nd4j::Pairwise::Kind;
    case equals:
      return Compare{Direction::eq};
    case not_equals:
      return Compare{Direction::ne};
    case greater_equal:
      return Compare{Direction::ge};
    case greater:
      return Compare{Direction::gt};
    case less_equal:
      return Compare{Direction::le};
    case less:
      return Compare{Direction::lt};
    case maximum:
      return Elementwise{Elementwise::Kind::maximum};
    case minimum:
      break;
  }
  return Elementwise{Elementwise::Kind::minimum};
}

Dims raised_to(std::int64_t rank, const Shape& shape) {
  return joined(Dims(rank - shape.rank(), 1), shape.dims());
}

}  // namespace

template <>
Fields fields(nd4j::Pairwise& /*op*/) {
  return {};
}

template <>
Shapes resolve(nd4j::Pairwise& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  require_same_type("nd4j.pairwise.same-type", "x and y", inputs);
  const std::int64_t rank = std::max(inputs[0].rank(), inputs[1].rank());
  Dims dims = raised_to(rank, inputs[0]);
  const Dims other = raised_to(rank, inputs[1]);
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    if (dims[axis] == 1) dims[axis] = other[axis];
    require(other[axis] == 1 || other[axis] == dims[axis], "nd4j.pairwise.broadcastable",
            "{} and {} do not broadcast", inputs[0], inputs[1]);
  }
  return {Shape(std::holds_alternative<Compare>(core_op(op.kind)) ? DType::pred : inputs[0].dtype(),
                dims)};
}

CoreForm core_form(const nd4j::Pairwise& op, InputShapes inputs, const Shape& result) {
  return {.op = core_op(op.kind),
          .arguments = {Argument::reading(inputs, 0, raised_to(result.rank(), inputs[0])),
                        Argument::reading(inputs, 1, raised_to(result.rank(), inputs[1]))},
          .broadcasts = true};
}

}  // namespace optruth
