#include "spec/ops/linear_algebra/convolution.h"

#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/linear_algebra/product_types.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::convolution_op {
namespace {

// The members that place the axes of the input, of the kernel, or of the output.
struct Layout {
  std::int64_t& first;
  std::int64_t& second;
  Dims& spatial;
};

std::array<Layout, 3> layouts_of(Convolution& op) {
  return {{{op.input_batch_dimension, op.input_feature_dimension, op.input_spatial_dimensions},
           {op.kernel_output_feature_dimension, op.kernel_input_feature_dimension,
            op.kernel_spatial_dimensions},
           {op.output_batch_dimension, op.output_feature_dimension, op.output_spatial_dimensions}}};
}

// The two named axes come first.
Dims draw_axes(const Layout& layout, std::int64_t rank) {
  Dims axes = other_axes(rank, {});
  if (Draw::one_in(2)) {
    axes = Draw::shuffled(axes);
  } else if (Draw::one_in(2)) {
    std::rotate(axes.begin() + 1, axes.end() - 1, axes.end());
  }
  layout.first = axes[0];
  layout.second = axes[1];
  layout.spatial.assign(axes.begin() + 2, axes.end());
  return axes;
}

// `extents` has the two named axes first. Returns them in their places.
Dims draw_layout(const Layout& layout, const Dims& extents) {
  const Dims axes = draw_axes(layout, std::ssize(extents));
  Dims placed(extents.size());
  for (std::size_t i = 0; i < axes.size(); ++i) placed[axes[i]] = extents[i];
  return placed;
}

// The batch, the features and the spatial extents of an input that the groups divide.
Dims draw_input_extents(const Convolution& op, const Draw& draw) {
  const std::int64_t most = std::min<std::int64_t>(draw.most_elements(), 3000);
  const std::int64_t features = std::max<std::int64_t>(Draw::extents(2, most > 100 ? 64 : 6)[0], 1);
  return joined(
      {Draw::among({1, 1, 2, 3}) * op.batch_group_count, features * op.feature_group_count},
      Draw::extents(Draw::among({0, 1, 1, 2, 2, 2, 3}),
                    std::max<std::int64_t>(most / features, 6)));
}

Sample draw_op(Convolution op, const Draw& draw) {
  const DType dtype = draw_product_types(draw, op.types);
  const std::int64_t groups = Draw::among({1, 1, 1, 2, 3});
  (Draw::one_in(3) ? op.batch_group_count : op.feature_group_count) = groups;
  const std::array<Layout, 3> layouts = layouts_of(op);
  const std::optional<Shape>& given = draw.setting().operand;
  Dims lhs;
  Dims placed;
  if (given && given->rank() >= 2) {
    placed = given->dims();
    for (const std::int64_t axis : draw_axes(layouts[0], given->rank()))
      lhs.push_back(placed[axis]);
    if (lhs[0] % op.batch_group_count != 0) op.batch_group_count = 1;
    if (lhs[1] % op.feature_group_count != 0) op.feature_group_count = 1;
  } else {
    lhs = draw_input_extents(op, draw);
    placed = draw_layout(layouts[0], lhs);
  }
  const std::int64_t outputs = Draw::extents(2, draw.most_elements() > 100 ? 64 : 6)[0];
  Dims rhs = {std::max<std::int64_t>(outputs, 1) * groups, lhs[1] / op.feature_group_count};
  PaddingPairs pairs;
  for (const std::int64_t extent : std::span(lhs).subspan(2)) {
    rhs.push_back(std::min(Draw::window_size(extent, count_elements(lhs) * count_elements(rhs) / 8),
                           std::max<std::int64_t>(extent, 2)));
    op.window_strides.push_back(Draw::among({1, 1, 2, 3}));
    op.lhs_dilation.push_back(Draw::among({1, 1, 1, 2}));
    op.rhs_dilation.push_back(Draw::among({1, 1, 1, 2}));
    op.window_reversal.push_back(Draw::one_in(6) ? 1 : 0);
    pairs.push_back({Draw::among({0, 1, 2, 4, -1}), Draw::among({0, 1, 2, 4, -1})});
  }
  op.padding = Draw::among<Padding>({PaddingMode::valid, PaddingMode::same, pairs, pairs});
  draw_layout(layouts[2], lhs);
  const Tensor input = draw.tensor({dtype, placed});
  const Tensor kernel = draw.tensor({dtype, draw_layout(layouts[1], rhs)});
  return {op, {input, kernel}};
}

void fit(AnyOp& any, StepShapes& /*shapes*/) { any.as<Convolution>().window_dimensions.clear(); }

// A spatial axis of the input takes those of the kernel and the output with it.
void erase_axis(AnyOp& any, StepShapes& shapes, std::size_t input, std::int64_t axis) {
  auto& op = any.as<Convolution>();
  const Dims& spatial = op.input_spatial_dimensions;
  if (input != 0 || !contains(spatial, axis) ||
      spatial.size() != op.kernel_spatial_dimensions.size() ||
      spatial.size() != op.output_spatial_dimensions.size())
    return;
  const auto place = std::ranges::find(spatial, axis) - spatial.begin();
  for (std::size_t tensor = 0; const Layout& layout : layouts_of(op)) {
    const std::int64_t own = layout.spatial[place];
    if (tensor < shapes.inputs.size()) erase_at(shapes.inputs[tensor++], own);
    renumber(layout.spatial, own);
    for (std::int64_t* named : {&layout.first, &layout.second}) *named -= *named > own ? 1 : 0;
  }
  for (Dims* list : {&op.window_strides, &op.lhs_dilation, &op.rhs_dilation, &op.window_reversal})
    erase_at(*list, place);
  if (auto* pairs = std::get_if<PaddingPairs>(&op.padding)) erase_at(*pairs, place);
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.9,
          .fit = fit,
          .erase_axis = erase_axis,
          .rules = {{"convolution.products"},
                    {"convolution.exact-sum", Trait::floats},
                    {"convolution.padding-is-zero", Trait::padding},
                    {"convolution.negative-padding", Trait::negative_padding}},
          .merges_with = {"pad", "slice", "reverse", "transpose", "convert", "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::convolution_op
