// Where the indices of a scatter, a gather or a dynamic slice put their windows.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "interpreter/tensor/tensor.h"
#include "spec/registry/definition.h"

namespace optruth {

struct Placements {
  using Visit = std::function<void(const Dims& position, const std::vector<Scalar>& start)>;

  Dims operand;
  Dims sizes;        // Of a window, on each axis of the operand.
  Dims positions{};  // There is a window for each index within these extents.
  // In row-major order of the positions. With an empty index vector, it visits just the first.
  std::function<void(const Visit&)> for_each{};

  bool fits(const std::vector<Scalar>& start) const;
};

// Empty for any other op. The op must have passed resolve_op(), and outlive the result.
std::optional<Placements> placements_of(const AnyOp& op, const Tensors& inputs);

// Whether no window is skipped, cropped or clamped.
bool indices_in_range(const AnyOp& op, const Tensors& inputs);

// Whether the op promises `indices_are_sorted` or `unique_indices`, and that is untrue.
bool breaks_promise(const AnyOp& op, const Tensors& inputs);

}  // namespace optruth
