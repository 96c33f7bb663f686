#include "spec/ops/accumulation.h"
#include "spec/ops/index_map.h"

namespace optruth::scatter_op {
namespace {

// Returns the operand axes that update_window_dims run along.
Dims check_window_axes(const Scatter& op, const Shape& operand, const Shape& updates) {
  const Axes inserted{"inserted_window_dims", op.inserted_window_dims};
  require_ascending_axes("scatter.update-window-dims",
                         {"update_window_dims", op.update_window_dims}, updates);
  require_ascending_axes("scatter.inserted-window-dims", inserted, operand);
  require_disjoint("scatter.batching-not-inserted", inserted,
                   {"input_batching_dims", op.input_batching_dims});
  Dims axes = index_map_of(op).window_axes(operand.rank());
  require(axes.size() == op.update_window_dims.size(), "scatter.operand-rank",
          "update_window_dims {}, inserted_window_dims {} and input_batching_dims {} must have {} "
          "entries together, the rank of {}",
          op.update_window_dims, op.inserted_window_dims, op.input_batching_dims, operand.rank(),
          operand);
  return axes;
}

Fields fields(Scatter& op) {
  return {{"combiner", &op.combiner, Meaning::combiner},
          {"update_window_dims", &op.update_window_dims, Meaning::window_axes},
          {"inserted_window_dims", &op.inserted_window_dims, Meaning::dropped_axes},
          {"scatter_dims_to_operand_dims", &op.scatter_dims_to_operand_dims, Meaning::indexed_axes},
          {"index_vector_dim", &op.index_vector_dim, Meaning::index_vector_axis, kRequired},
          {"input_batching_dims", &op.input_batching_dims, Meaning::operand_batching_axes},
          {"scatter_indices_batching_dims", &op.scatter_indices_batching_dims,
           Meaning::indices_batching_axes},
          {"indices_are_sorted", &op.indices_are_sorted, Meaning::sorted_promise},
          {"unique_indices", &op.unique_indices, Meaning::unique_promise},
          {"accumulate_in", &op.accumulate_in, Meaning::accumulator}};
}

Shapes resolve(Scatter& op, InputShapes inputs) {
  require(inputs.size() >= 3 && inputs.size() % 2 == 1, "scatter.input-count",
          "takes N operands, the indices and N updates, for N of 1 or more, but has {} inputs",
          inputs.size());
  const std::size_t count = inputs.size() / 2;
  const InputShapes operands = inputs.first(count);
  const InputShapes all_updates = inputs.last(count);
  require_same_dims("scatter.same-shapes", "the operands", operands);
  require_same_dims("scatter.same-shapes", "the updates", all_updates);
  for (std::size_t i = 0; i < count; ++i) {
    require(operands[i].dtype() == all_updates[i].dtype(), "scatter.update-type",
            "operand {} is {}, but its updates are {}", i, operands[i], all_updates[i]);
    require_combiner("scatter.combiner-type", op.combiner, operands[i].dtype());
    require_accumulator("scatter.accumulator-type", op.accumulate_in, operands[i].dtype());
  }

  const Shape& operand = operands[0];
  const Shape& updates = all_updates[0];
  const Dims positions = check_index_map(index_map_of(op), operand, inputs[count]);
  const Dims window_axes = check_window_axes(op, operand, updates);

  const Dims scatter_extents =
      take(updates.dims(), other_axes(updates.rank(), op.update_window_dims));
  require(scatter_extents == positions, "scatter.updates-match-indices",
          "updates {} has extents {} outside update_window_dims {}, but the indices {} give {}",
          updates, scatter_extents, op.update_window_dims, inputs[count], positions);
  for (std::size_t i = 0; i < window_axes.size(); ++i) {
    const std::int64_t axis = op.update_window_dims[i];
    require(updates.dim(axis) <= operand.dim(window_axes[i]), "scatter.window-fits",
            "updates has extent {} on axis {}, but the operand's window allows {}",
            updates.dim(axis), axis, operand.dim(window_axes[i]));
  }
  return {operands.begin(), operands.end()};
}

void lower(const Scatter& op, Lowering& program) {
  if (!op.accumulate_in) return;
  const Lowering::Values inputs = program.all_inputs();
  const auto indices = inputs.begin() + std::ssize(inputs) / 2;
  program.return_values(scatter_in_accumulator(op, {inputs.begin(), indices}, *indices,
                                               {indices + 1, inputs.end()}, program));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "scatter",
           .hlo_name = "scatter",
           .family = Family::indexing,
           .page = "scatter",
           .op_class = OpClass::fold,
           .index_rule = IndexRule::skip,
           .operands = {{"operands", Role::target, kRepeats},
                        {"indices", Role::indices},
                        {"updates", Role::terms, kRepeats}},
           .prototype = Scatter{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::scatter_op

namespace optruth {

IndexMap index_map_of(const Scatter& op) {
  return {.op = "scatter",
          .index_vector_dim = op.index_vector_dim,
          .indexed = {"scatter_dims_to_operand_dims", op.scatter_dims_to_operand_dims},
          .operand_batching = {"input_batching_dims", op.input_batching_dims},
          .indices_batching = {"scatter_indices_batching_dims", op.scatter_indices_batching_dims},
          .window = {"update_window_dims", op.update_window_dims},
          .dropped = {"inserted_window_dims", op.inserted_window_dims}};
}

}  // namespace optruth
