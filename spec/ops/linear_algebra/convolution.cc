#include "spec/ops/linear_algebra/convolution.h"

#include "spec/ops/constraints.h"
#include "spec/ops/window.h"
#include "spec/registry/definition.h"
#include "spec/types/dims.h"

namespace optruth::convolution_op {
namespace {

Fields fields(Convolution& op) {
  Fields all = {
      {"window_dimensions", &op.window_dimensions},
      {"window_strides", &op.window_strides, Meaning::strides},
      {"padding", &op.padding, Meaning::window_padding},
      {"lhs_dilation", &op.lhs_dilation, Meaning::base_dilations},
      {"rhs_dilation", &op.rhs_dilation, Meaning::window_dilations},
      {"window_reversal", &op.window_reversal},
      {"input_batch_dimension", &op.input_batch_dimension, Meaning::lhs_axes},
      {"input_feature_dimension", &op.input_feature_dimension, Meaning::lhs_axes},
      {"input_spatial_dimensions", &op.input_spatial_dimensions, Meaning::lhs_axes},
      {"kernel_output_feature_dimension", &op.kernel_output_feature_dimension, Meaning::rhs_axes},
      {"kernel_input_feature_dimension", &op.kernel_input_feature_dimension, Meaning::rhs_axes},
      {"kernel_spatial_dimensions", &op.kernel_spatial_dimensions, Meaning::rhs_axes},
      {"output_batch_dimension", &op.output_batch_dimension, Meaning::lhs_axes},
      {"output_feature_dimension", &op.output_feature_dimension, Meaning::lhs_axes},
      {"output_spatial_dimensions", &op.output_spatial_dimensions, Meaning::lhs_axes},
      {"feature_group_count", &op.feature_group_count},
      {"batch_group_count", &op.batch_group_count}};
  std::ranges::copy(fields_of(op.types), std::back_inserter(all));
  return all;
}

void resolve_axes(std::string_view whose, const Dims& named, Dims& spatial, const Shape& shape) {
  if (spatial.empty()) spatial = other_axes(shape.rank(), named);
  const Axes all{whose, joined(named, spatial)};
  require_one_per_axis("convolution.axes", all, shape);
  require_distinct_axes("convolution.axes", all, shape);
}

void require_groups(const Convolution& op, const Shape& lhs, const Shape& rhs) {
  const std::int64_t features = op.feature_group_count;
  const std::int64_t batches = op.batch_group_count;
  require(std::min(features, batches) == 1, "convolution.group-counts",
          "feature_group_count is {} and batch_group_count is {}, but one must be 1, and the other "
          "at least 1",
          features, batches);
  const auto require_divides = [](std::int64_t count, std::int64_t extent, std::string_view what) {
    require(extent % count == 0, "convolution.groups-divide", "{} groups do not divide {} {}",
            count, extent, what);
  };
  require_divides(batches, lhs.dim(op.input_batch_dimension), "batches");
  require_divides(features, lhs.dim(op.input_feature_dimension), "input features");
  require_divides(features * batches, rhs.dim(op.kernel_output_feature_dimension),
                  "output features");
  require(
      lhs.dim(op.input_feature_dimension) / features == rhs.dim(op.kernel_input_feature_dimension),
      "convolution.kernel-features",
      "each group of {} has {} input features, but the kernel {} has {}", lhs,
      lhs.dim(op.input_feature_dimension) / features, rhs,
      rhs.dim(op.kernel_input_feature_dimension));
}

Dims count_windows(Convolution& op, const Shape& lhs, const Shape& rhs) {
  const Shape spatial(lhs.dtype(), take(lhs.dims(), op.input_spatial_dimensions));
  const Dims sizes = take(rhs.dims(), op.kernel_spatial_dimensions);
  require(op.window_dimensions.empty() || op.window_dimensions == sizes, "convolution.window-rank",
          "the window has the extents {}, but the kernel has {}", op.window_dimensions, sizes);
  op.window_dimensions = sizes;
  if (op.window_reversal.empty()) op.window_reversal.resize(sizes.size());
  require_one_per_axis("convolution.window-rank", {"window_reversal", op.window_reversal}, spatial);
  require(std::ranges::all_of(op.window_reversal,
                              [](std::int64_t flag) { return flag == 0 || flag == 1; }),
          "convolution.window-rank", "window_reversal {} must hold 0 or 1 for each spatial axis",
          op.window_reversal);
  return resolve_window(
      "convolution",
      {op.window_dimensions, op.window_strides, op.padding, &op.lhs_dilation, &op.rhs_dilation},
      spatial);
}

Shapes resolve(Convolution& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape& lhs = inputs[0];
  const Shape& rhs = inputs[1];
  require(lhs.rank() == rhs.rank() && lhs.rank() >= 2, "convolution.ranks",
          "{} and the kernel {} must have one rank, of 2 or more", lhs, rhs);
  resolve_axes("the input's axes", {op.input_batch_dimension, op.input_feature_dimension},
               op.input_spatial_dimensions, lhs);
  resolve_axes("the kernel's axes",
               {op.kernel_output_feature_dimension, op.kernel_input_feature_dimension},
               op.kernel_spatial_dimensions, rhs);
  resolve_axes("the output's axes", {op.output_batch_dimension, op.output_feature_dimension},
               op.output_spatial_dimensions, lhs);
  require_groups(op, lhs, rhs);
  const Dims windows = count_windows(op, lhs, rhs);
  Dims extents(lhs.rank());
  extents[op.output_batch_dimension] = lhs.dim(op.input_batch_dimension) / op.batch_group_count;
  extents[op.output_feature_dimension] = rhs.dim(op.kernel_output_feature_dimension);
  for (std::size_t i = 0; i < windows.size(); ++i)
    extents[op.output_spatial_dimensions[i]] = windows[i];
  return {Shape(resolve_product_types("convolution", op.types, inputs), extents)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "convolution",
           .hlo_name = "convolution",
           .family = Family::linear_algebra,
           .page = "convolution",
           .op_class = OpClass::contraction,
           .operands = {{"lhs"}, {"rhs"}},
           .prototype = Convolution{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::convolution_op
