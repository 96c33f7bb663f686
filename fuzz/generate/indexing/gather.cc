#include "fuzz/generate/generators.h"
#include "fuzz/generate/indices.h"

namespace optruth::fuzz {

Sample draw_sample(Gather op, const Draw& draw) {
  const Indexing x = draw_indexing(draw);
  op = {.offset_dims = x.window_dims,
        .collapsed_slice_dims = x.dropped,
        .start_index_map = x.indexed,
        .index_vector_dim = x.index_vector_dim,
        .slice_sizes = x.window_sizes,
        .operand_batching_dims = x.operand_batching,
        .start_indices_batching_dims = x.indices_batching};
  std::ranges::transform(op.slice_sizes, x.operand, op.slice_sizes.begin(), std::ranges::min);
  Sample sample{op, {draw.tensor({draw.dtype(), x.operand}), x.indices}};
  make_true_promises(sample);
  return sample;
}

}  // namespace optruth::fuzz
