// The shape of a scatter's windows, and the kernels that suit each. Those need at least one update,
// and outputs that already hold the operands.
#pragma once

#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/slots.h"

namespace optruth::cpu {

struct ScatterLayout {
  enum class Kind : std::uint8_t {
    rows,     // A window is one short run, and windows coincide or are disjoint.
    windows,  // Any other window, as many runs.
    partial,  // The same, but cropped to the operand, as StableHLO's reading asks.
    // The updates have window axes in front. No index moves along those, so they split the problem
    // into planes that never collide, and in each plane a window is one run.
    columns,
  };

  ScatterLayout(const Scatter& op, const Problem& problem);

  // Whether the updates can be sorted by their slots.
  bool can_group() const { return slots && slots->windows <= UINT32_MAX; }

  IndexedWindows geometry;
  std::optional<Slots> slots;
  Kind kind = Kind::windows;
  std::int64_t span = 1;  // From a window's first element in the operand to past its last.
  fast::Loops planes;     // Empty but for `columns`.
  fast::Loops run_loops;  // A window is a run of `width` elements at each step of these.
  std::int64_t width = 1;
};

// These take one operand, and are null where they do not suit.
KernelPointer make_scalar_scatter(Combiner combiner, DType dtype, const ScatterLayout& layout);
KernelPointer make_last_row_scatter(const Scatter& op, DType dtype, const ScatterLayout& layout);
KernelPointer make_binned_row_scatter(const Scatter& op, DType dtype, const ScatterLayout& layout);

// These take any scatter of their kinds: `columns` without `accumulate_in`, and the rest.
KernelPointer make_column_scatter(Combiner combiner, const Problem& problem, ScatterLayout layout);
KernelPointer make_range_scatter(const Scatter& op, const Problem& problem, ScatterLayout layout);

}  // namespace optruth::cpu
