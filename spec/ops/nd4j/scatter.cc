#include "spec/ops/constraints.h"
#include "spec/ops/nd4j/slice_scatter.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_scatter_op {
namespace {

Fields fields(nd4j::Scatter& op) {
  return {{"check_indices", &op.check_indices, Meaning::index_check}, {"lock", &op.lock}};
}

Shapes resolve(nd4j::Scatter& op, InputShapes inputs) {
  require_input_count(inputs, 3);
  const Shape& x = inputs[0];
  const Shape& indices = inputs[1];
  const Shape& updates = inputs[2];
  require(x.rank() > 0, "nd4j.scatter.has-rows", "x must have rank 1 or more, but is {}", x);
  require(info(indices.dtype()).is(kInteger), "nd4j.scatter.index-type",
          "indices must be integers, but are {}", indices);
  require(updates.dtype() == x.dtype(), "nd4j.scatter.update-type",
          "x is {}, but the updates are {}", x, updates);
  require_combiner("nd4j.scatter.combiner-type", op.kind, x.dtype());
  const Dims row(x.dims().begin() + 1, x.dims().end());
  const bool is_vector = indices.rank() == 2 && contains(indices.dims(), 1);
  require(updates.dims() == joined(indices.dims(), row) ||
              (is_vector && updates.dims() == joined({indices.elements()}, row)),
          "nd4j.scatter.updates-shape", "the updates are {}, but indices {} into {} need {}",
          updates, indices, x, joined(indices.dims(), row));
  return {x};
}

void lower(const nd4j::Scatter& op, Lowering& program) {
  lower_slice_scatter({.combiner = op.kind,
                       .operand = 0,
                       .count = program.inputs()[1].elements(),
                       .length = 1,
                       .checks_indices = op.check_indices,
                       .check_rule = "nd4j.scatter.check-indices"},
                      program);
}

}  // namespace

OpDefinitions definitions() {
  const auto scatter = [](std::string_view name, Combiner combiner) {
    return OpDefinition{
        .name = name,
        .family = Family::nd4j,
        .page = "scatter",
        .op_class = OpClass::fold,
        .availability = Availability::by_name,
        .index_rule = IndexRule::skip,
        .operands = {{"x", Role::target}, {"indices", Role::indices}, {"updates", Role::terms}},
        .prototype = nd4j::Scatter{combiner},
        .fields = typed<fields>,
        .resolve = typed<resolve>,
        .lower = typed<lower>};
  };
  return {scatter("nd4j.scatter_add", Combiner::add),
          scatter("nd4j.scatter_sub", Combiner::subtract),
          scatter("nd4j.scatter_mul", Combiner::multiply),
          scatter("nd4j.scatter_div", Combiner::divide),
          scatter("nd4j.scatter_max", Combiner::maximum),
          scatter("nd4j.scatter_min", Combiner::minimum),
          scatter("nd4j.scatter_upd", Combiner::replace)};
}

}  // namespace optruth::nd4j_scatter_op
