// What the plans of every device take.
#pragma once

#include <cstdint>
#include <span>

#include "optruth/error.h"
#include "optruth/ops.h"
#include "optruth/shape.h"

namespace optruth {

// A tensor that the caller owns, aligned to its element (to one part of a complex number). A view
// refers to its extents and strides as well as its data, so all must outlive it.
template <class Data>
struct BasicView {
  BasicView(DType type, std::span<const std::int64_t> extents, Data* elements,
            std::span<const std::int64_t> steps = {})
      : dtype(type), dims(extents), data(elements), strides(steps) {}
  BasicView(const Shape& shape, Data* elements, std::span<const std::int64_t> steps = {})
      : BasicView(shape.dtype(), shape.dims(), elements, steps) {}
  BasicView(Shape&& shape, Data* elements, std::span<const std::int64_t> steps = {}) = delete;

  DType dtype;
  std::span<const std::int64_t> dims;
  Data* data;  // The element whose coordinates are all 0.
  // The elements from one coordinate to the next on each axis, which may be 0 or negative. Empty
  // means dense and row-major, which all but the inputs of a CPU plan must be.
  std::span<const std::int64_t> strides;
};

using InputView = BasicView<const void>;
using OutputView = BasicView<void>;

enum class Order : std::uint8_t {
  canonical,  // Colliding updates apply in the interpreter's order, so results have its bits.
  any,        // They may apply in any order, where that is faster.
};

struct PlanOptions {
  Semantics semantics = Semantics::xla;
  Order order = Order::canonical;
};

}  // namespace optruth
