// Picks among the kernels in ../scatter. In each, any element of the output belongs to one thread,
// which meets its updates in canonical order. So results have the same bits on any number of
// threads.
#include "fastpath/cpu/scatter/layout.h"
#include "fastpath/cpu/scatter/rows.h"

namespace optruth::cpu {
namespace {

// The layout has slots, and its windows are rows, or else the operand has `accumulate_in`.
KernelPointer row_updater(const Scatter& op, const Problem& problem, const ScatterLayout& layout,
                          const Slots& slots, std::size_t operand) {
  const std::size_t count = problem.outputs.size();
  const DType dtype = problem.outputs[operand].dtype();
  RowScatter rows{.dtype = dtype,
                  .combiner = op.combiner,
                  .width = layout.width,
                  .targets = slots,
                  .output = operand,
                  .target_indices = count,
                  .updates = count + 1 + operand};
  if (wider_accumulator(op.accumulate_in, dtype) || layout.kind != ScatterLayout::Kind::rows)
    return make_grouped_scatter(std::move(rows), *op.accumulate_in, layout.planes);
  KernelPointer binned = count == 1 ? make_binned_row_scatter(op, dtype, layout) : nullptr;
  return make_row_scatter(std::move(rows), std::move(binned));
}

// Null where none suits.
KernelPointer special_updater(const Scatter& op, const Problem& problem,
                              const ScatterLayout& layout) {
  if (problem.outputs.size() > 1 || op.accumulate_in) return nullptr;
  const DType dtype = problem.outputs[0].dtype();
  KernelPointer last_rows = make_last_row_scatter(op, dtype, layout);
  return last_rows ? std::move(last_rows) : make_scalar_scatter(op.combiner, dtype, layout);
}

std::vector<KernelPointer> pick_updaters(Scatter op, const Problem& problem) {
  using enum ScatterLayout::Kind;
  std::vector<KernelPointer> updaters;
  if (problem.inputs.back().elements() == 0) return updaters;
  if (std::ranges::none_of(problem.outputs, [&](const Shape& output) {
        return wider_accumulator(op.accumulate_in, output.dtype()).has_value();
      }))
    op.accumulate_in.reset();
  const ScatterLayout layout(op, problem);
  if (KernelPointer special = special_updater(op, problem, layout)) {
    updaters.push_back(std::move(special));
  } else if (layout.kind == columns && !op.accumulate_in) {
    updaters.push_back(make_column_scatter(op.combiner, problem, layout));
  } else if ((layout.kind == rows || layout.kind == columns) && layout.can_group()) {
    for (std::size_t i = 0; i < problem.outputs.size(); ++i)
      updaters.push_back(row_updater(op, problem, layout, *layout.slots, i));
  } else {
    updaters.push_back(make_range_scatter(op, problem, layout));
  }
  return updaters;
}

}  // namespace

KernelPointer make_kernel(const Scatter& op, const Problem& problem) {
  return make_updating_kernel("scatter/copy", problem, pick_updaters(op, problem));
}

}  // namespace optruth::cpu
