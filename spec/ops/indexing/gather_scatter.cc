#include "spec/ops/accumulation.h"
#include "spec/ops/constraints.h"

namespace optruth::gather_scatter_op {
namespace {

Dims row_extents(const Shape& table) { return {table.dims().begin() + 1, table.dims().end()}; }

Fields fields(GatherScatter& op) {
  return {{"combiner", &op.combiner, Meaning::combiner},
          {"accumulate_in", &op.accumulate_in, Meaning::accumulator}};
}

Shapes resolve(GatherScatter& op, InputShapes inputs) {
  require(inputs.size() == 4 || inputs.size() == 5, "gather_scatter.input-count",
          "takes the operand, the source, from_indices, to_indices and perhaps weights, but has {} "
          "inputs",
          inputs.size());
  const Shape& operand = inputs[0];
  const Shape& source = inputs[1];
  require(operand.rank() > 0 && source.rank() > 0 && row_extents(operand) == row_extents(source),
          "gather_scatter.same-rows",
          "the operand and the source must have a first axis, and the same extents after it, but "
          "are {} and {}",
          operand, source);
  require(source.dtype() == operand.dtype(), "gather_scatter.same-type",
          "the operand is {}, but the source is {}", operand, source);
  for (const Shape& indices : inputs.subspan(2, 2)) {
    require(info(indices.dtype()).is(kInteger), "gather_scatter.index-type",
            "indices must be integers, but are {}", indices);
  }
  require_same_dims("gather_scatter.same-edges", "the indices and any weights", inputs.subspan(2));
  require(inputs.size() == 4 || inputs.back().dtype() == operand.dtype(),
          "gather_scatter.same-type", "the operand is {}, but the weights are {}", operand,
          inputs.back());
  require(source.dim(0) > 0 || inputs[2].elements() == 0, "gather_scatter.source-has-rows",
          "there are {} edges, but the source {} has no rows", inputs[2].elements(), source);
  require_combiner("gather_scatter.combiner-type", op.combiner, operand.dtype());
  require_accumulator("gather_scatter.accumulator-type", op.accumulate_in, operand.dtype());
  return {operand};
}

void lower(const GatherScatter& op, Lowering& program) {
  const Shape& operand = program.inputs()[0];
  const std::int64_t edges = program.inputs()[2].elements();
  if (edges == 0) return program.return_values({0});
  const DType working = op.accumulate_in.value_or(operand.dtype());
  const Dims row_axes = other_axes(operand.rank(), {0});
  const Gather gather{row_axes, {0}, {0}, 1, joined({1}, row_extents(operand))};
  Lowering::Value rows =
      converted_to(working, program.op(gather, {1, program.view(2, {edges, 1})}), program);
  if (program.inputs().size() == 5) {
    const Lowering::Value column = program.view(4, joined({edges}, Dims(row_axes.size(), 1)));
    const Lowering::Value weights = program.stretch(converted_to(working, column, program),
                                                    joined({edges}, row_extents(operand)));
    rows = program.op(Elementwise{Elementwise::Kind::multiply}, {weights, rows});
  }
  Scatter scatter{op.combiner, row_axes, {0}, {0}, 1};
  scatter.accumulate_in = op.accumulate_in;
  program.return_values(
      scatter_in_accumulator(scatter, {0}, program.view(3, {edges, 1}), {rows}, program));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "gather_scatter",
           .family = Family::indexing,
           .page = "gather_scatter",
           .op_class = OpClass::fold,
           .availability = Availability::by_name,
           .index_rule = IndexRule::skip,
           .operands = {{"operand", Role::target},
                        {"source", Role::table},
                        {"from_indices", Role::indices},
                        {"to_indices", Role::indices},
                        {.name = "weights", .repeats = true, .is_optional = true}},
           .prototype = GatherScatter{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::gather_scatter_op
