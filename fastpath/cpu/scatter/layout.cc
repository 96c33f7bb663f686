#include "fastpath/cpu/scatter/layout.h"

#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

ScatterLayout::ScatterLayout(const Scatter& op, const Problem& problem)
    : geometry(op, problem), slots(Slots::of(geometry, Slots::Outside::skipped)) {
  bool overlapping = false;
  bool croppable = false;
  std::array<bool, kMaxRank> indexed{};
  for (const IndexedWindows::Component& component : geometry.components) {
    indexed[component.axis] = true;
    croppable |= geometry.window[component.axis].size > 1;
    overlapping |= geometry.window[component.axis].size > 1 && component.last_start > 0;
  }
  fast::Loops behind;
  for (std::size_t axis = 0; axis < geometry.window.size(); ++axis) {
    const fast::Loop& loop = geometry.window[axis];
    if (loop.size == 1) continue;
    span += (loop.size - 1) * loop.strides[kOperand];
    const bool in_front = geometry.count > 1
                              ? loop.strides[kWindows] > geometry.line.strides[kWindows] &&
                                    geometry.line.strides[kWindows] != 0
                              : std::ranges::count(std::span(indexed).subspan(axis), true) > 0;
    (in_front && !indexed[axis] ? planes : behind).push_back(loop);
  }
  const auto split_into_runs = [&](const fast::Loops& window) {
    run_loops = fast::coalesced(window);
    const bool has_runs = !run_loops.empty() && is_contiguous(run_loops.back());
    width = has_runs ? fast::pop_innermost(run_loops).size : 1;
  };
  const bool partial = croppable && problem.options.semantics == Semantics::stablehlo;
  split_into_runs(behind);
  if (!planes.empty()) {
    planes = fast::coalesced(planes);
    if (!partial && run_loops.empty() && (!op.accumulate_in || (can_group() && !overlapping))) {
      kind = Kind::columns;
      return;
    }
    planes.clear();
    split_into_runs(geometry.window);
  }
  const bool whole_rows = run_loops.empty() && !overlapping && width <= kLargestWholeRow;
  if (whole_rows) kind = Kind::rows;
  if (partial) kind = Kind::partial;
}

}  // namespace optruth::cpu
