#include "spec/ops/index_map.h"

namespace optruth::gather_op {
namespace {

Fields fields(Gather& op) {
  return {{"offset_dims", &op.offset_dims, Meaning::window_axes},
          {"collapsed_slice_dims", &op.collapsed_slice_dims, Meaning::dropped_axes},
          {"start_index_map", &op.start_index_map, Meaning::indexed_axes},
          {"index_vector_dim", &op.index_vector_dim, Meaning::index_vector_axis, kRequired},
          {"slice_sizes", &op.slice_sizes, Meaning::slice_sizes},
          {"operand_batching_dims", &op.operand_batching_dims, Meaning::operand_batching_axes},
          {"start_indices_batching_dims", &op.start_indices_batching_dims,
           Meaning::indices_batching_axes},
          {"indices_are_sorted", &op.indices_are_sorted, Meaning::sorted_promise}};
}

Shapes resolve(Gather& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape& operand = inputs[0];
  const Dims positions = check_index_map(index_map_of(op), operand, inputs[1]);
  const Axes collapsed{"collapsed_slice_dims", op.collapsed_slice_dims};
  require_ascending_axes("gather.collapsed-slice-dims", collapsed, operand);
  require_disjoint("gather.batching-not-collapsed", collapsed,
                   {"operand_batching_dims", op.operand_batching_dims});
  require_sizes_fit("gather.slice-sizes", {"slice_sizes", op.slice_sizes}, operand);
  const Dims dropped = joined(op.collapsed_slice_dims, op.operand_batching_dims);
  for (const std::int64_t axis : dropped) {
    require(op.slice_sizes[axis] <= 1, "gather.dropped-size",
            "slice_sizes has {} on axis {}, which is collapsed or a batching axis",
            op.slice_sizes[axis], axis);
  }
  const Dims window = take(op.slice_sizes, index_map_of(op).window_axes(operand.rank()));
  require(window.size() == op.offset_dims.size(), "gather.operand-rank",
          "offset_dims {}, collapsed_slice_dims {} and operand_batching_dims {} must have {} "
          "entries together, the rank of {}",
          op.offset_dims, op.collapsed_slice_dims, op.operand_batching_dims, operand.rank(),
          operand);

  Dims dims = positions;
  std::int64_t previous = -1;
  for (std::size_t i = 0; i < window.size(); ++i) {
    const std::int64_t axis = op.offset_dims[i];
    require(previous < axis && axis <= std::ssize(dims), "gather.offset-dims",
            "offset_dims {} must be ascending axes of a result of rank {}", op.offset_dims,
            positions.size() + window.size());
    dims.insert(dims.begin() + axis, window[i]);
    previous = axis;
  }
  return {Shape(operand.dtype(), dims)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "gather",
           .hlo_name = "gather",
           .family = Family::indexing,
           .page = "gather",
           .op_class = OpClass::move,
           .index_rule = IndexRule::clamp,
           .operands = {{"operand", Role::table}, {"indices", Role::indices}},
           .prototype = Gather{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::gather_op

namespace optruth {

IndexMap index_map_of(const Gather& op) {
  return {.op = "gather",
          .index_vector_dim = op.index_vector_dim,
          .indexed = {"start_index_map", op.start_index_map},
          .operand_batching = {"operand_batching_dims", op.operand_batching_dims},
          .indices_batching = {"start_indices_batching_dims", op.start_indices_batching_dims},
          .window = {"offset_dims", op.offset_dims},
          .dropped = {"collapsed_slice_dims", op.collapsed_slice_dims}};
}

}  // namespace optruth
