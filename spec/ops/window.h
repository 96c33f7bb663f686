// Sliding windows, as select_and_scatter and reduce_window have them.
#pragma once

#include <string_view>

#include "optruth/ops.h"

namespace optruth {

// An op's window attributes. The dilations are null for an op that has none.
struct WindowAttributes {
  Dims& dimensions;
  Dims& strides;
  Padding& padding;
  Dims* base_dilations = nullptr;
  Dims* window_dilations = nullptr;
};

// The span of `extent` elements that stand `dilation` apart. Throws `limit` if it is too long.
std::int64_t dilated(std::int64_t extent, std::int64_t dilation);

// Validates the attributes, fills in the defaults, turns the padding into pairs, and returns the
// number of windows along each axis. Errors cite `<op>.window-rank` and `<op>.window-positive`.
Dims resolve_window(std::string_view op, const WindowAttributes& window, const Shape& operand);

}  // namespace optruth
