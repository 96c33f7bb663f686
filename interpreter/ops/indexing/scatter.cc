#include "interpreter/eval/accumulator.h"
#include "interpreter/eval/start_indices.h"
#include "interpreter/numeric/index_arithmetic.h"

namespace optruth {

template <>
Tensors evaluate(const Scatter& op, Invocation& call) {
  const auto count = std::ssize(call.results);
  const Dims& operand_dims = call.results[0].dims();
  const std::int64_t rank = std::ssize(operand_dims);
  const Tensor& indices = call.inputs[count];
  const Dims& update_dims = call.inputs.back().dims();
  Accumulator results(op.combiner, call,
                      Tensors(std::make_move_iterator(call.inputs.begin()),
                              std::make_move_iterator(call.inputs.begin() + count)),
                      std::span(call.inputs).last(count));
  if (is_empty(update_dims)) return results.take();

  // update_window_dims[i] runs along window_axes[i] of the operand. Elsewhere a window has size 1.
  const Dims window_axes =
      other_axes(rank, joined(op.inserted_window_dims, op.input_batching_dims));
  Dims window_sizes(rank, 1);
  for (std::size_t i = 0; i < window_axes.size(); ++i) {
    window_sizes[window_axes[i]] = update_dims[op.update_window_dims[i]];
  }
  const Dims update_scatter_dims = other_axes(std::ssize(update_dims), op.update_window_dims);

  StartIndices starts(index_map_of(op), indices, rank);
  std::vector<Overlap> inside(rank);
  Dims inside_sizes(rank);
  Dims step(rank);
  Dims result_index(rank);
  Dims update_index(update_dims.size());
  for_each_index(take(update_dims, update_scatter_dims), [&](const Dims& update_scatter_index) {
    const std::vector<Scalar>& full_start_index = starts.at(update_scatter_index);
    for (std::int64_t axis = 0; axis < rank; ++axis) {
      inside[axis] = overlap(full_start_index[axis], window_sizes[axis], operand_dims[axis]);
      inside_sizes[axis] = inside[axis].count;
      // scatter.window-out-of-range: XLA skips all of such a window, StableHLO the part outside.
      const std::int64_t needed = call.semantics == Semantics::xla ? window_sizes[axis] : 1;
      if (inside_sizes[axis] < needed) return;
    }
    for (std::size_t i = 0; i < update_scatter_dims.size(); ++i) {
      update_index[update_scatter_dims[i]] = update_scatter_index[i];
    }
    do {
      for (std::int64_t axis = 0; axis < rank; ++axis) {
        result_index[axis] = inside[axis].position + step[axis];
      }
      for (std::size_t i = 0; i < window_axes.size(); ++i) {
        const std::int64_t axis = window_axes[i];
        update_index[op.update_window_dims[i]] = inside[axis].window_offset + step[axis];
      }
      results.fold(offset_of(result_index, operand_dims), offset_of(update_index, update_dims));
    } while (advance(step, inside_sizes));
  });
  return results.take();
}

}  // namespace optruth
