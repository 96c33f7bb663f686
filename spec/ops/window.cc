#include "spec/ops/window.h"

#include <algorithm>

#include "spec/ops/constraints.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

std::array<std::int64_t, 2> same_padding(std::int64_t extent, std::int64_t size,
                                         std::int64_t stride) {
  const std::int64_t windows = (extent + stride - 1) / stride;
  const std::int64_t total = std::max<std::int64_t>((windows - 1) * stride + size - extent, 0);
  return {total / 2, total - total / 2};
}

}  // namespace

std::int64_t dilated(std::int64_t extent, std::int64_t dilation) {
  if (extent == 0) return 0;
  if (extent - 1 > kMaxExtent / dilation) {
    fail(ErrorKind::limit, "extent {} dilated by {} is past the limit of 2^60", extent, dilation);
  }
  return (extent - 1) * dilation + 1;
}

Dims resolve_window(std::string_view op, const WindowAttributes& window, const Shape& operand) {
  const std::string rank_rule = std::string(op) + ".window-rank";
  const std::string positive_rule = std::string(op) + ".window-positive";
  const auto check = [&](std::string_view name, const Dims& values) {
    require_one_per_axis(rank_rule, {name, values}, operand);
    for (const std::int64_t value : values) {
      require(value > 0, positive_rule, "{} {} must all be positive", name, values);
      check_magnitude(name, value);
    }
  };
  const auto default_to_ones = [&](std::string_view name, Dims* values) {
    if (values == nullptr) return;
    if (values->empty()) values->assign(operand.rank(), 1);
    check(name, *values);
  };
  check("window_dimensions", window.dimensions);
  default_to_ones("window_strides", &window.strides);
  default_to_ones("base_dilations", window.base_dilations);
  default_to_ones("window_dilations", window.window_dilations);

  const bool same = window.padding == Padding(PaddingMode::same);
  if (std::holds_alternative<PaddingMode>(window.padding)) window.padding = PaddingPairs{};
  auto& pairs = std::get<PaddingPairs>(window.padding);
  if (pairs.empty()) pairs.resize(operand.rank());
  require(std::ssize(pairs) == operand.rank(), rank_rule,
          "padding has {} pairs, but needs one for each axis of {}", pairs.size(), operand);

  Dims counts(operand.rank());
  for (std::int64_t axis = 0; axis < operand.rank(); ++axis) {
    const auto at = [&](const Dims* dilations) {
      return dilations == nullptr ? 1 : (*dilations)[axis];
    };
    const std::int64_t extent = dilated(operand.dim(axis), at(window.base_dilations));
    const std::int64_t size = dilated(window.dimensions[axis], at(window.window_dilations));
    if (same) pairs[axis] = same_padding(extent, size, window.strides[axis]);
    for (const std::int64_t edge : pairs[axis]) check_magnitude("padding", edge);
    const std::int64_t padded = pairs[axis][0] + extent + pairs[axis][1];
    counts[axis] = padded < size ? 0 : (padded - size) / window.strides[axis] + 1;
  }
  return counts;
}

}  // namespace optruth
