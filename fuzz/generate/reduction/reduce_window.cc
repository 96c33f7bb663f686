#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::reduce_window_op {
namespace {

Sample draw_op(ReduceWindow op, const Draw& draw) {
  const Dims dims = draw.operand_extents();
  const std::vector<DType> dtypes = draw.dtypes();
  op.combiner = Draw::combiner(dtypes);
  PaddingPairs pairs;
  int windowed = 0;
  std::int64_t work = count_elements(dims);
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    const bool slides = windowed < 2 && !Draw::one_in(3);
    windowed += slides ? 1 : 0;
    const auto choose = [&](std::initializer_list<std::int64_t> choices) {
      return slides ? Draw::among(choices) : *choices.begin();
    };
    const std::int64_t size = slides ? Draw::window_size(dims[axis], work) : 1;
    work *= size;
    op.window_dimensions.push_back(size);
    op.window_strides.push_back(choose({1, 1, 1, 2, 3, size}));
    op.base_dilations.push_back(choose({1, 1, 1, 2}));
    op.window_dilations.push_back(choose({1, 1, 1, 2}));
    // A cumulative sum pads by one less than its window.
    pairs.push_back({choose({0, 1, 2, 4, -1, size - 1}), choose({0, 0, 1, 2, 4, -1, size - 1})});
  }
  op.padding = Draw::among<Padding>({PaddingMode::valid, PaddingMode::same, pairs});
  Sample sample{op, {}, Draw::among({Semantics::xla, Semantics::stablehlo})};
  for (const DType dtype : dtypes) sample.inputs.push_back(draw.tensor({dtype, dims}));
  for (const DType dtype : dtypes) sample.inputs.push_back(draw_init(draw, op.combiner, dtype));
  return sample;
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 2,
          .rules = {{"reduce_window.base-dilation", Trait::interior_padding},
                    {"reduce_window.window-dilation", Trait::dilated_window},
                    {"reduce_window.windows"},
                    {"reduce_window.same-padding", Trait::same_padding},
                    {"reduce_window.negative-padding", Trait::negative_padding},
                    {"reduce_window.fold"},
                    {"reduce_window.padding-is-skipped", Trait::padding, Semantics::xla},
                    {"reduce_window.padding-holds-init", Trait::padding, Semantics::stablehlo},
                    {"reduce_window.several-operands", Trait::several_operands}},
          .merges_with = {"pad", "slice", "convert", "reshape"}};
}

}  // namespace optruth::fuzz::reduce_window_op
