#include "fastpath/common/indexed_windows.h"

#include "spec/ops/index_map.h"

namespace optruth::fast {

// `window_dims` are the axes of `windows` that run along `window_axes` of the operand.
struct IndexedWindows::Description {
  const IndexMap& map;
  const Shape& operand;
  const Shape& indices;
  const Shape& windows;
  const Dims& window_dims;
  const Dims& window_axes;
  const Dims& operand_strides;
  const Dims& window_strides;
};

IndexedWindows::IndexedWindows(const Scatter& op, const Problem& problem)
    : IndexedWindows({index_map_of(op), problem.inputs[0], problem.inputs[problem.outputs.size()],
                      problem.inputs.back(), op.update_window_dims,
                      index_map_of(op).window_axes(problem.inputs[0].rank()),
                      row_major_strides(problem.inputs[0].dims()),
                      problem.strides_of(problem.inputs.size() - 1)}) {}

IndexedWindows::IndexedWindows(const Gather& op, const Problem& problem)
    : IndexedWindows({index_map_of(op), problem.inputs[0], problem.inputs[1], problem.outputs[0],
                      op.offset_dims, index_map_of(op).window_axes(problem.inputs[0].rank()),
                      problem.strides_of(0), row_major_strides(problem.outputs[0].dims())}) {}

IndexedWindows::IndexedWindows(const Description& description)
    : index_type(description.indices.dtype()) {
  const auto& [map, operand, indices, windows, window_dims, window_axes, operand_strides,
               window_strides] = description;
  const Dims index_strides = row_major_strides(indices.dims());

  window.reserve(operand_strides.size());
  for (const std::int64_t stride : operand_strides) window.push_back({1, {stride}});
  for (std::size_t i = 0; i < window_dims.size(); ++i) {
    window[window_axes[i]].size = windows.dim(window_dims[i]);
    window[window_axes[i]].strides[kWindows] = window_strides[window_dims[i]];
  }

  const std::int64_t component_stride =
      map.index_vector_dim < indices.rank() ? index_strides[map.index_vector_dim] : 0;
  for (const std::int64_t axis : map.indexed.list) {
    components.push_back({axis, operand_strides[axis], operand.dim(axis) - window[axis].size,
                          component_stride * std::ssize(components)});
  }

  std::int64_t index_axis = 0;
  for (const std::int64_t axis : other_axes(windows.rank(), window_dims)) {
    if (index_axis == map.index_vector_dim) ++index_axis;
    Loop loop{windows.dim(axis), {0, window_strides[axis], index_strides[index_axis]}};
    for (std::size_t i = 0; i < map.indices_batching.list.size(); ++i) {
      if (map.indices_batching.list[i] != index_axis) continue;
      loop.strides[kOperand] = operand_strides[map.operand_batching.list[i]];
    }
    lines.push_back(loop);
    ++index_axis;
  }
  lines = coalesced(lines);
  count = count_steps(lines);
  line = pop_innermost(lines);
}

}  // namespace optruth::fast
