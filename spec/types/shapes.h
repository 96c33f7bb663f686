// Lists of shapes.
#pragma once

#include <span>
#include <vector>

#include "optruth/shape.h"

namespace optruth {

using Shapes = std::vector<Shape>;
using InputShapes = std::span<const Shape>;

}  // namespace optruth
