#include "fuzz/generate/generators.h"
#include "fuzz/generate/indices.h"

namespace optruth::fuzz {

Sample draw_sample(Scatter op, const Draw& draw) {
  const Indexing x = draw_indexing(draw);
  const std::vector<DType> dtypes = draw.dtypes();
  op = {.combiner = Draw::combiner(dtypes),
        .update_window_dims = x.window_dims,
        .inserted_window_dims = x.dropped,
        .scatter_dims_to_operand_dims = x.indexed,
        .index_vector_dim = x.index_vector_dim,
        .input_batching_dims = x.operand_batching,
        .scatter_indices_batching_dims = x.indices_batching};
  Sample sample{op, {}, Draw::among({Semantics::xla, Semantics::stablehlo})};
  for (const DType dtype : dtypes) sample.inputs.push_back(draw.tensor({dtype, x.operand}));
  sample.inputs.push_back(x.indices);
  for (const DType dtype : dtypes) sample.inputs.push_back(draw.tensor({dtype, x.windows}));
  make_true_promises(sample);
  return sample;
}

}  // namespace optruth::fuzz
