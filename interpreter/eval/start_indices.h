#pragma once

#include <vector>

#include "interpreter/tensor/tensor.h"
#include "spec/ops/index_map.h"

namespace optruth {

// Reads the start of a window from the indices of a scatter or a gather.
class StartIndices {
 public:
  StartIndices(const IndexMap& map, const Tensor& indices, std::int64_t operand_rank);

  // The start on each axis of the operand, for the window at `position`: an index into the
  // indices without the index vector's axis. It is valid until the next call.
  const std::vector<Scalar>& at(const Dims& position);

 private:
  IndexMap map_;
  const Tensor& indices_;
  Dims position_axes_;
  Dims index_;
  std::vector<Scalar> start_;
};

// The start of a dynamic slice or update, from one tensor of rank 0 for each axis.
Dims clamp_starts(std::span<const Tensor> starts, const Dims& sizes, const Dims& extents);

}  // namespace optruth
