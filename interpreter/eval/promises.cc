// Whether indices keep the promises of being sorted and unique.
#include <algorithm>

#include "interpreter/eval/implementation.h"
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

bool is_unique(const AnyOp& op, const Tensors& inputs, const Placements& placed) {
  std::vector<std::vector<Scalar>> outside;
  placed.for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
    if (!placed.fits(start)) outside.push_back(start);
  });
  std::ranges::sort(outside, precedes);
  if (std::ranges::adjacent_find(outside) != outside.end()) return false;

  // Under this reading, the part of a window that lies inside counts too.
  const std::unique_ptr<FoldTerms> terms =
      implementation_of(op).fold.terms(op, {inputs, {inputs[0].shape()}, Semantics::stablehlo});
  return std::ranges::all_of(*terms->reached(),
                             [&](std::int64_t element) { return terms->of(element).size() == 1; });
}

}  // namespace

bool breaks_promise(const AnyOp& op, const Tensors& inputs) {
  const bool sorted = is_set(op, Meaning::sorted_promise);
  const bool unique = is_set(op, Meaning::unique_promise);
  if (!sorted && !unique) return false;
  const Placements placed = *placements_of(op, inputs);
  return (sorted && !is_sorted(placed, *find_index_map(op))) ||
         (unique && !is_unique(op, inputs, placed));
}

}  // namespace optruth
