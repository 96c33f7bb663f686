#include "spec/ops/constraints.h"
#include "spec/ops/nd4j/slice_scatter.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_scatter_nd_op {
namespace {

Dims positions_of(const Shape& indices) {
  return {indices.dims().begin(), indices.dims().end() - 1};
}

void check_shapes(const Shape& x, const Shape& indices, const Shape& updates) {
  require(info(indices.dtype()).is(kInteger), "nd4j.scatter_nd.index-type",
          "indices must be integers, but are {}", indices);
  require(indices.rank() > 0 && indices.dims().back() <= x.rank(), "nd4j.scatter_nd.index-length",
          "the indices {} need a last axis that is no longer than the rank of {}", indices, x);
  const Dims needed =
      joined(positions_of(indices), {x.dims().begin() + indices.dims().back(), x.dims().end()});
  require(updates.dims() == needed, "nd4j.scatter_nd.updates-shape",
          "the updates are {}, but indices {} into {} need {}", updates, indices, x, needed);
}

void lower_onto(Lowering::Value operand, Combiner combiner, bool checks, Lowering& program) {
  const Shape& indices = program.inputs()[program.inputs().size() - 2];
  lower_slice_scatter({.combiner = combiner,
                       .operand = operand,
                       .count = count_elements(positions_of(indices)),
                       .length = indices.dims().back(),
                       .checks_indices = checks,
                       .check_rule = "nd4j.scatter_nd.check-indices"},
                      program);
}

Fields fields_into(nd4j::ScatterNdInto& op) {
  return {{"check_indices", &op.check_indices, Meaning::index_check}, {"lock", &op.lock}};
}

Shapes resolve_into(nd4j::ScatterNdInto& op, InputShapes inputs) {
  require_input_count(inputs, 3);
  require(inputs[2].dtype() == inputs[0].dtype(), "nd4j.scatter_nd.update-type",
          "x is {}, but the updates are {}", inputs[0], inputs[2]);
  require_combiner("nd4j.scatter_nd.combiner-type", op.kind, inputs[0].dtype());
  check_shapes(inputs[0], inputs[1], inputs[2]);
  return {inputs[0]};
}

Fields fields(nd4j::ScatterNd& op) {
  return {{"shape", &op.shape, Meaning::extents_from_input},
          {"check_indices", &op.check_indices, Meaning::index_check},
          {"lock", &op.lock}};
}

Shapes resolve(nd4j::ScatterNd& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape result(inputs[1].dtype(), op.shape);
  check_shapes(result, inputs[0], inputs[1]);
  return {result};
}

void lower_into(const nd4j::ScatterNdInto& op, Lowering& program) {
  lower_onto(0, op.kind, op.check_indices, program);
}

void lower(const nd4j::ScatterNd& op, Lowering& program) {
  lower_onto(program.zeros(program.result_shapes()[0]), Combiner::add, op.check_indices, program);
}

}  // namespace

OpDefinitions definitions() {
  const auto into = [](std::string_view name, Combiner combiner) {
    return OpDefinition{
        .name = name,
        .family = Family::nd4j,
        .page = "scatter_nd",
        .op_class = OpClass::fold,
        .availability = Availability::by_name,
        .index_rule = IndexRule::skip,
        .operands = {{"x", Role::target}, {"indices", Role::indices}, {"updates", Role::terms}},
        .prototype = nd4j::ScatterNdInto{combiner},
        .fields = typed<fields_into>,
        .resolve = typed<resolve_into>,
        .lower = typed<lower_into>};
  };
  return {
      into("nd4j.scatter_nd_add", Combiner::add),
      into("nd4j.scatter_nd_sub", Combiner::subtract),
      into("nd4j.scatter_nd_update", Combiner::replace),
      {.name = "nd4j.scatter_nd",
       .family = Family::nd4j,
       .page = "scatter_nd",
       .op_class = OpClass::fold,
       .availability = Availability::by_name,
       .index_rule = IndexRule::skip,
       .operands = {{"indices", Role::indices}, {"updates", Role::terms}, {"shape", Role::extents}},
       .prototype = nd4j::ScatterNd{},
       .fields = typed<fields>,
       .resolve = typed<resolve>,
       .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_scatter_nd_op
