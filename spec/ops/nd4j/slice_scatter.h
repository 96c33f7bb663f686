// The lowering that libnd4j's scatters share.
#pragma once

#include "spec/registry/lowering.h"
#include "spec/types/dims.h"

namespace optruth {

// Scatters whole slices at `count` indices of the first `length` axes of `operand`. The last two
// inputs are the indices and the updates.
struct SliceScatter {
  Combiner combiner;
  Lowering::Value operand;
  std::int64_t count;
  std::int64_t length;
  bool checks_indices;
  std::string_view check_rule;
};

inline void lower_slice_scatter(const SliceScatter& scatter, Lowering& program) {
  const Shape& x = program.result_shapes()[0];
  const Lowering::Value last = program.inputs().size() - 1;
  const Lowering::Value indices = program.bounded(
      program.view(last - 1, {scatter.count, scatter.length}), x,
      scatter.checks_indices ? IndexRule::refuse : IndexRule::skip, scatter.check_rule);
  const Dims indexed = other_axes(scatter.length, {});
  const Dims updates = joined({scatter.count}, {x.dims().begin() + scatter.length, x.dims().end()});
  program.return_values(
      program.apply(Scatter{.combiner = scatter.combiner,
                            .update_window_dims = other_axes(std::ssize(updates), {0}),
                            .inserted_window_dims = indexed,
                            .scatter_dims_to_operand_dims = indexed,
                            .index_vector_dim = 1},
                    {scatter.operand, indices, program.view(last, updates)}));
}

}  // namespace optruth
