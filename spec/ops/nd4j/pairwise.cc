#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_pairwise_op {
namespace {

using Kind = nd4j::Pairwise::Kind;

// A comparison, or else an elementwise function.
struct Row {
  std::string_view name;
  Kind kind;
  std::optional<Direction> direction;
  Elementwise::Kind function{};
};

constexpr auto kRows = std::to_array<Row>({
    {"nd4j.maximum", Kind::maximum, {}, Elementwise::Kind::maximum},
    {"nd4j.minimum", Kind::minimum, {}, Elementwise::Kind::minimum},
    {"nd4j.equals", Kind::equals, Direction::eq},
    {"nd4j.not_equals", Kind::not_equals, Direction::ne},
    {"nd4j.less", Kind::less, Direction::lt},
    {"nd4j.less_equal", Kind::less_equal, Direction::le},
    {"nd4j.greater", Kind::greater, Direction::gt},
    {"nd4j.greater_equal", Kind::greater_equal, Direction::ge},
});

const Row& row_for(const nd4j::Pairwise& op) {
  return *std::ranges::find(kRows, op.kind, &Row::kind);
}

Dims raised_to(std::int64_t rank, const Shape& shape) {
  return joined(Dims(rank - shape.rank(), 1), shape.dims());
}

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
  return {Shape(row_for(op).direction ? DType::pred : inputs[0].dtype(), dims)};
}

void lower(const nd4j::Pairwise& op, Lowering& program) {
  const Shape& result = program.result_shapes()[0];
  Lowering::Values sides = program.all_inputs();
  for (Lowering::Value& side : sides) {
    side = program.stretch(program.view(side, raised_to(result.rank(), program.shape(side))),
                           result.dims());
  }
  const Row& row = row_for(op);
  program.return_values(program.apply(
      row.direction ? AnyOp(Compare{*row.direction}) : Elementwise{row.function}, sides));
}

}  // namespace

OpDefinitions definitions() {
  OpDefinitions all;
  for (const Row& row : kRows) {
    all.push_back({.name = row.name,
                   .family = Family::nd4j,
                   .page = "pairwise",
                   .op_class = OpClass::pointwise,
                   .availability = Availability::by_name,
                   .operands = {{"x"}, {"y"}},
                   .prototype = nd4j::Pairwise{row.kind},
                   .resolve = typed<resolve>,
                   .lower = typed<lower>});
  }
  return all;
}

}  // namespace optruth::nd4j_pairwise_op
