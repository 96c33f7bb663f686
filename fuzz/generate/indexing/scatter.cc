#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "fuzz/generate/step_shapes.h"
#include "spec/ops/index_map.h"

namespace optruth::fuzz::scatter_op {
namespace {

Sample draw_op(Scatter op, const Draw& draw) {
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
  sample.op.as<Scatter>().accumulate_in = draw.accumulator(dtypes);
  return sample;
}

void fit(Scatter& op, StepShapes& shapes) {
  std::vector<Dims>& inputs = shapes.inputs;
  const Dims axes = index_map_of(op).window_axes(std::ssize(inputs[0]));
  for (Dims& updates : std::span(inputs).last(inputs.size() / 2)) {
    for (std::size_t i = 0; i < std::min(axes.size(), op.update_window_dims.size()); ++i) {
      const auto axis = static_cast<std::size_t>(op.update_window_dims[i]);
      if (axis < updates.size()) updates[axis] = std::min(updates[axis], inputs[0][axes[i]]);
    }
  }
}

}  // namespace

OpFuzzing fuzzing() {
  return {
      .draw = drawn_by<draw_op>,
      .weight = 16,
      .fit = typed<fit>,
      .rules = {{"scatter.index-vector"},
                {"scatter.index-value", Trait::extent_past_index_type},
                {"scatter.index-value", Trait::index_past_32_bits},
                {"scatter.start"},
                {"scatter.batching", Trait::batching_axes},
                {"scatter.window"},
                {"scatter.window-out-of-range", Trait::index_out_of_range, Semantics::xla},
                {"scatter.element-out-of-range", Trait::index_out_of_range, Semantics::stablehlo},
                {"scatter.combine"},
                {"scatter.order", Trait::collisions},
                {"scatter.several-operands", Trait::several_operands},
                {"scatter.accumulate-in", Feature::flag("accumulate_in")},
                {"scatter.inputs-unchanged", Trait::input_read_from_operand},
                {"scatter.promises", Feature::flag("unique_indices")},
                {"scatter.promises", Feature::flag("indices_are_sorted")}},
      .merges_with = {"scatter", "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::scatter_op
