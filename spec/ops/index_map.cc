#include "spec/ops/index_map.h"

#include <algorithm>

namespace optruth {
namespace {

void check_batching(const IndexMap& map, const Shape& operand, const Shape& indices) {
  const Axes& ours = map.operand_batching;
  const Axes& theirs = map.indices_batching;
  if (ours.list.empty() && theirs.list.empty()) return;
  const std::string prefix = std::string(map.op) + ".";
  require_ascending_axes(prefix + "operand-batching-dims", ours, operand);
  require_distinct_axes(prefix + "indices-batching-dims", theirs, indices);
  require(!contains(theirs.list, map.index_vector_dim), prefix + "indices-batching-dims",
          "{} {} holds index_vector_dim {}", theirs.name, theirs.list, map.index_vector_dim);
  require(take(operand.dims(), ours.list) == take(indices.dims(), theirs.list),
          prefix + "batching-extents", "{} have extents {}, but {} have {}", ours.name,
          take(operand.dims(), ours.list), theirs.name, take(indices.dims(), theirs.list));
  require_disjoint(prefix + "batching-not-indexed", map.indexed, ours);
}

}  // namespace

std::optional<IndexMap> find_index_map(const AnyOp& op) {
  if (!has_attribute(op.definition(), Meaning::indexed_axes)) return std::nullopt;
  const Fields fields = fields_of(const_cast<AnyOp&>(op));
  const auto field = [&](Meaning meaning) -> const Field& {
    return *std::ranges::find(fields, meaning, &Field::meaning);
  };
  const auto axes = [&](Meaning meaning) {
    return Axes{field(meaning).name, *std::get<Dims*>(field(meaning).member)};
  };
  return IndexMap{
      .op = op.name(),
      .index_vector_dim = *std::get<std::int64_t*>(field(Meaning::index_vector_axis).member),
      .indexed = axes(Meaning::indexed_axes),
      .operand_batching = axes(Meaning::operand_batching_axes),
      .indices_batching = axes(Meaning::indices_batching_axes),
      .window = axes(Meaning::window_axes),
      .dropped = axes(Meaning::dropped_axes)};
}

Dims check_index_map(const IndexMap& map, const Shape& operand, const Shape& indices) {
  const std::string prefix = std::string(map.op) + ".";
  require(info(indices.dtype()).is(kInteger), prefix + "index-type",
          "indices must be integers, but are {}", indices);
  require(0 <= map.index_vector_dim && map.index_vector_dim <= indices.rank(),
          prefix + "index-vector-dim",
          "index_vector_dim is {}, but must be in 0..{} for indices {}", map.index_vector_dim,
          indices.rank(), indices);
  const std::int64_t length =
      map.index_vector_dim < indices.rank() ? indices.dim(map.index_vector_dim) : 1;
  require(std::ssize(map.indexed.list) == length, prefix + "index-length",
          "an index in {} has length {}, but {} is {}", indices, length, map.indexed.name,
          map.indexed.list);
  require_distinct_axes(prefix + "index-map", map.indexed, operand);
  check_batching(map, operand, indices);
  return take(indices.dims(), other_axes(indices.rank(), {map.index_vector_dim}));
}

}  // namespace optruth
