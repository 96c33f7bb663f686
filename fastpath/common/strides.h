// The strides of views. An empty list means dense and row-major.
#pragma once

#include <optional>
#include <span>

#include "fastpath/common/range.h"
#include "optruth/shape.h"

namespace optruth::fast {

using Strides = std::span<const std::int64_t>;

// Whether both put every element at the same offset. They may differ on an axis of extent 1.
bool same_layout(const Shape& shape, Strides a, Strides b);

// Empty if they are dense, and otherwise with 0 on each axis of extent 1. Throws `invalid` unless
// there is one for each axis, and the offsets fit in an address.
Dims checked_strides(const Shape& shape, Strides strides, std::size_t input);

// The bytes from the lowest element to past the highest, counted from the first element.
Range bytes_reached(const Shape& shape, Strides strides);

// The strides that give the same elements in row-major order under other extents, if any do.
std::optional<Dims> restrided(const Shape& shape, Strides strides, const Dims& extents);

}  // namespace optruth::fast
