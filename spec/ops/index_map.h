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
  Axes window;   // The axes of the updates, or of a gather's result, that run along a window.
  Axes dropped;  // The operand axes on which a window has no axis: inserted, or collapsed.

  // The axes of the operand that a window's own axes stand for, in order.
  Dims window_axes(std::int64_t operand_rank) const {
    return other_axes(operand_rank, joined(dropped.list, operand_batching.list));
  }
};

// These refer to the op.
IndexMap index_map_of(const Scatter& op);
IndexMap index_map_of(const Gather& op);

// Empty for an op without dimension numbers.
std::optional<IndexMap> find_index_map(const AnyOp& op);

// Returns the extents of the indices without the index vector's axis: one window for each position.
Dims check_index_map(const IndexMap& map, const Shape& operand, const Shape& indices);

}  // namespace optruth
