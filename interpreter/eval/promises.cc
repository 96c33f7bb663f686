// Whether indices keep the promises of being sorted and unique.
#include <algorithm>

#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/placements.h"
#include "interpreter/eval/start_indices.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/index_arithmetic.h"

namespace optruth {
namespace {

bool precedes(const std::vector<Scalar>& a, const std::vector<Scalar>& b) {
  return std::ranges::lexicographical_compare(
      a, b, [](const Scalar& x, const Scalar& y) { return compare({Direction::lt}, x, y); });
}

// The starts must ascend, by the operand's axes and also as they are written.
bool is_sorted(const Placements& placed, const IndexMap& map) {
  bool sorted = true;
  Dims by_axis = map.indexed.list;
  std::ranges::sort(by_axis);
  for (const Dims& axes : {by_axis, map.indexed.list}) {
    std::vector<Scalar> previous;
    placed.for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
      std::vector<Scalar> key;
      for (const std::int64_t axis : axes) key.push_back(start[axis]);
      sorted &= !precedes(key, previous);
      previous = std::move(key);
    });
  }
  return sorted;
}

bool is_unique(const Scatter& op, const Tensors& inputs, const Placements& placed) {
  std::vector<std::vector<Scalar>> outside;
  placed.for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
    if (!placed.fits(start)) outside.push_back(start);
  });
  std::ranges::sort(outside, precedes);
  if (std::ranges::adjacent_find(outside) != outside.end()) return false;

  Scatter marking = op;
  marking.combiner = Combiner::replace;
  const Tensor marks({DType::pred, placed.operand});
  FoldLog log;
  invoke(marking,
         {.inputs = {marks, inputs[inputs.size() / 2], Tensor({DType::pred, inputs.back().dims()})},
          .results = {marks.shape()},
          .semantics = Semantics::stablehlo,
          .log = &log});
  std::vector<bool> reached(marks.elements());
  for (const Link& link : log.links) {
    if (reached[link.target]) return false;
    reached[link.target] = true;
  }
  return true;
}

}  // namespace

bool breaks_promise(const Op& op, const Tensors& inputs) {
  if (const auto* gather = std::get_if<Gather>(&op)) {
    return gather->indices_are_sorted &&
           !is_sorted(*placements_of(op, inputs), index_map_of(*gather));
  }
  const auto* scatter = std::get_if<Scatter>(&op);
  if (scatter == nullptr) return false;
  const Placements placed = *placements_of(op, inputs);
  return (scatter->indices_are_sorted && !is_sorted(placed, index_map_of(*scatter))) ||
         (scatter->unique_indices && !is_unique(*scatter, inputs, placed));
}

}  // namespace optruth
