#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/indices.h"
#include "interpreter/eval/evaluate.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz::gather_scatter_op {
namespace {

Tensor ascending(const Tensor& indices) {
  const Tensor list = indices.reshaped({indices.elements()});
  return evaluate_op(Sort{}, {list}, Semantics::xla)[0].reshaped(indices.dims());
}

Sample draw_op(GatherScatter op, const Draw& draw) {
  const Tensor operand = draw.operand(1);
  const DType dtype = operand.dtype();
  op.combiner = Draw::one_in(2) ? Combiner::add : Draw::combiner({&dtype, 1});
  op.accumulate_in = draw.accumulator({&dtype, 1});
  const Dims row(operand.dims().begin() + 1, operand.dims().end());
  const Dims edges = draw_positions(draw, row);
  const std::int64_t most_rows =
      draw.most_elements() / std::max<std::int64_t>(count_elements(row), 1);
  const std::int64_t rows = std::max<std::int64_t>(Draw::extents(1, most_rows)[0], 1);
  const auto indices_below = [&](std::int64_t extent) {
    return draw.indices({draw.index_dtype(), edges}, std::ssize(edges), {extent - 1});
  };
  Sample sample{op,
                {operand, draw.tensor({dtype, joined({rows}, row)}), indices_below(rows),
                 indices_below(operand.dims()[0])}};
  if (Draw::one_in(3)) sample.inputs[3] = ascending(sample.inputs[3]);
  if (Draw::one_in(2)) sample.inputs.push_back(draw.tensor({dtype, edges}));
  return sample;
}

std::int64_t addressed_axis(const Dims& /*index*/) { return 0; }

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 2,
          .addressed_axis = addressed_axis,
          .rules = {{"gather_scatter.combine"},
                    {"gather_scatter.order", Trait::collisions},
                    {"gather_scatter.accumulate-in", Feature::flag("accumulate_in")}}};
}

}  // namespace optruth::fuzz::gather_scatter_op
