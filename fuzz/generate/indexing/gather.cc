#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::gather_op {
namespace {

Sample draw_op(Gather op, const Draw& draw) {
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

void fit(Gather& op, StepShapes& shapes) { clamp_to(op.slice_sizes, shapes.inputs[0]); }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 9,
          .fit = typed<fit>,
          .rules = {{"gather.result-shape"},
                    {"gather.index-vector"},
                    {"gather.index-value", Trait::extent_past_index_type},
                    {"gather.index-value", Trait::index_past_32_bits},
                    {"gather.start"},
                    {"gather.clamp", Trait::index_out_of_range},
                    {"gather.batching", Trait::batching_axes},
                    {"gather.window"},
                    {"gather.promise", Feature::flag("indices_are_sorted")}},
          .merges_with = {"scatter", "gather", "pad", "reshape", "broadcast_in_dim", "iota"}};
}

}  // namespace optruth::fuzz::gather_op
