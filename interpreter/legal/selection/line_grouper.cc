#include "interpreter/legal/selection/line_grouper.h"

#include "interpreter/legal/transfer/scalars.h"

namespace optruth::legal {

LineGrouper::LineGrouper(const Application& step, const Program& program, const Freedoms& freedoms,
                         const Tensors& results)
    : step_(step),
      freedoms_(freedoms),
      results_(results),
      named_(Compare{named_comparison_of(step.op)}),
      is_stable_(holds_for(step.op, implementation_of(step.op).selection.keeps_ties_in_order)) {
  if (step.predicate != nullptr)
    custom_.emplace(program, *step.predicate, freedoms, step.call.limits);
}

void LineGrouper::append_groups(const Dims& line, bool any_nan, std::vector<Group>& groups) const {
  Dims ranks(line.size());
  bool is_order = true;
  for (std::size_t k = 1; k < line.size(); ++k) {
    ranks[k] = ranks[k - 1] + (precedes(line[k - 1], line[k]) ? 1 : 0);
    is_order &= !is_open(line[k - 1], line[k], any_nan) && !is_open(line[k], line[k - 1], any_nan);
  }
  if (!is_order || !agrees_with(line, ranks)) {
    groups.push_back({line,
                      {Legality::undecided,
                       "the comparator is not a strict weak order on its line, or has a freedom"}});
    return;
  }
  for (std::size_t begin = 0, end = 0; !is_stable_ && begin < line.size(); begin = end) {
    while (end < line.size() && ranks[end] == ranks[begin]) ++end;
    if (end - begin > 1) groups.push_back({{line.begin() + begin, line.begin() + end}, kLegal});
  }
}

Tuple LineGrouper::arguments(std::int64_t a, std::int64_t b) const {
  Tuple pairs;
  for (const Tensor& result : results_) pairs.insert(pairs.end(), {result.at(a), result.at(b)});
  return pairs;
}

bool LineGrouper::precedes(std::int64_t a, std::int64_t b) const {
  if (!custom_) return element_of(named_, {results_[0].at(a), results_[0].at(b)}).bits != 0;
  Scalar holds;
  step_.call.predicate(arguments(a, b), {&holds, 1});
  return holds.bits != 0;
}

bool LineGrouper::is_open(std::int64_t a, std::int64_t b, bool any_nan) const {
  if (custom_) return (*custom_)(arguments(a, b), any_nan).is_open;
  return !legal_results_of(named_, {results_[0].at(a), results_[0].at(b)}, freedoms_).is_settled();
}

// Each element is held to its neighbour and to pivots spread over the line: to all of a short
// one.
bool LineGrouper::agrees_with(const Dims& line, const Dims& ranks) const {
  constexpr std::size_t kPivots = 16;
  const auto agrees = [&](std::size_t a, std::size_t b) {
    return a == b || (precedes(line[a], line[b]) == (ranks[a] < ranks[b]) &&
                      precedes(line[b], line[a]) == (ranks[b] < ranks[a]));
  };
  const std::size_t pivots = std::min(kPivots, line.size());
  for (std::size_t k = 1; k < line.size(); ++k) {
    if (!agrees(k - 1, k)) return false;
    for (std::size_t p = 0; p < pivots; ++p) {
      if (!agrees(k, p * (line.size() - 1) / (pivots - 1))) return false;
    }
  }
  return true;
}

}  // namespace optruth::legal
