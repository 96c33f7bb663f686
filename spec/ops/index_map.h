// The constraints on indices, which scatter and gather share under different attribute names.
#pragma once

#include <string_view>

#include "spec/ops/constraints.h"

namespace optruth {

struct IndexMap {
  std::string_view op;  // Rule ids start with it.
  std::int64_t index_vector_dim;
  Axes indexed;           // The operand axis that each component of an index addresses.
  Axes operand_batching;  // Paired, entry by entry, with...
  Axes indices_batching;
};

IndexMap index_map_of(const Scatter& op);
IndexMap index_map_of(const Gather& op);

// The axes of the operand that a window's own axes stand for, in order.
Dims window_axes_of(const Scatter& op, std::int64_t operand_rank);
Dims window_axes_of(const Gather& op, std::int64_t operand_rank);

// Returns the extents of the indices without the index vector's axis: one window for each position.
Dims check_index_map(const IndexMap& map, const Shape& operand, const Shape& indices);

}  // namespace optruth
