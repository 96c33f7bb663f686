#include "interpreter/eval/start_indices.h"

#include "interpreter/numeric/index_arithmetic.h"

namespace optruth {

StartIndices::StartIndices(const IndexMap& map, const Tensor& indices, std::int64_t operand_rank)
    : map_(map),
      indices_(indices),
      position_axes_(other_axes(indices.shape().rank(), {map.index_vector_dim})),
      index_(indices.shape().rank()),
      start_(operand_rank, Scalar{DType::s64}) {}

const std::vector<Scalar>& StartIndices::at(const Dims& position) {
  for (std::size_t i = 0; i < position.size(); ++i) index_[position_axes_[i]] = position[i];
  for (std::size_t i = 0; i < map_.operand_batching.list.size(); ++i) {
    start_[map_.operand_batching.list[i]] =
        from_bits(DType::s64, index_[map_.indices_batching.list[i]]);
  }
  for (std::int64_t component = 0; component < std::ssize(map_.indexed.list); ++component) {
    if (map_.index_vector_dim < std::ssize(index_)) index_[map_.index_vector_dim] = component;
    start_[map_.indexed.list[component]] = indices_.at(index_);
  }
  return start_;
}

Dims clamp_starts(std::span<const Tensor> starts, const Dims& sizes, const Dims& extents) {
  Dims start(starts.size());
  for (std::size_t axis = 0; axis < start.size(); ++axis) {
    start[axis] = clamp_start(starts[axis].at(0), sizes[axis], extents[axis]);
  }
  return start;
}

}  // namespace optruth
