// What the planners of every device start from.
#pragma once

#include "optruth/plan.h"
#include "spec/registry/registry.h"

namespace optruth::fast {

// A valid op's shapes.
struct Problem {
  InputShapes inputs;
  InputShapes outputs;
  PlanOptions options;
};

// Whether the op has something to write, or values to check.
bool needs_kernel(const Op& op, const Problem& problem);

// Whether output i may be input i.
bool runs_in_place(const Op& op);

// Throws `invalid` unless an nd4j::Where's mask has the planned count.
void require_where_count(std::int64_t found, std::int64_t planned);

Shapes shapes_of_views(std::span<const InputView> views);

}  // namespace optruth::fast
