#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/step_shapes.h"
#include "spec/ops/window.h"

namespace optruth::fuzz::select_and_scatter_op {
namespace {

Sample draw_op(SelectAndScatter op, const Draw& draw) {
  const Shape operand(draw.dtype(), draw.operand_extents());
  const DType dtype = operand.dtype();
  op.select = Draw::among({Direction::ge, Direction::gt, Direction::le, Direction::lt});
  op.combiner = Draw::combiner({&dtype, 1});
  PaddingPairs pairs;
  int windowed = 0;
  std::int64_t work = 8 * operand.elements();
  for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
    const bool slides = windowed < 3 && !Draw::one_in(3);
    windowed += slides ? 1 : 0;
    op.window_dimensions.push_back(slides ? Draw::window_size(operand.dim(axis), work) : 1);
    work *= op.window_dimensions.back();
    op.window_strides.push_back(slides ? Draw::among({1, 2, 2, 3, 5}) : 1);
    pairs.push_back({slides ? Draw::between(-2, 4) : 0, slides ? Draw::between(-2, 4) : 0});
  }
  op.padding = Draw::among<Padding>({PaddingMode::valid, PaddingMode::same, pairs});
  SelectAndScatter resolved = op;
  const Dims windows = resolve_window(
      "select_and_scatter", {resolved.window_dimensions, resolved.window_strides, resolved.padding},
      operand);
  return {
      op,
      {draw.tensor(operand), draw.tensor({dtype, windows}), draw_init(draw, op.combiner, dtype)}};
}

void fit(SelectAndScatter& op, StepShapes& shapes) {
  SelectAndScatter copy = op;
  shapes.inputs[1] = resolve_window("", {copy.window_dimensions, copy.window_strides, copy.padding},
                                    {shapes.dtypes[0], shapes.inputs[0]});
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 6,
          .fit = typed<fit>,
          .rules = {{"select_and_scatter.windows"},
                    {"select_and_scatter.same-padding", Trait::same_padding},
                    {"select_and_scatter.padding", Trait::padding},
                    {"select_and_scatter.negative-padding", Trait::negative_padding},
                    {"select_and_scatter.pick"},
                    {"select_and_scatter.ties", Trait::ties},
                    {"select_and_scatter.nan", Trait::nan},
                    {"select_and_scatter.init"},
                    {"select_and_scatter.combine"}},
          .merges_with = {"pad"}};
}

}  // namespace optruth::fuzz::select_and_scatter_op
