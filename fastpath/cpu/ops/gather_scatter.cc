// A scatter of rows that reads each update straight from the source, so none is ever stored.
#include "fastpath/cpu/scatter/rows.h"
#include "spec/types/errors.h"

namespace optruth::cpu {
namespace {

KernelPointer edge_updater(const GatherScatter& op, const Problem& problem,
                           RowScatter::Operand form) {
  const Shape& operand = problem.inputs[0];
  const Shape& source = problem.inputs[1];
  if (std::max(operand.dim(0), source.dim(0)) > INT32_MAX ||
      problem.inputs[2].elements() > UINT32_MAX) {
    fail(ErrorKind::unsupported,
         "gather_scatter: the CPU fast path takes at most {} rows and {} edges", INT32_MAX,
         UINT32_MAX);
  }
  const std::int64_t width = operand.elements() / operand.dim(0);
  RowScatter rows{
      .dtype = operand.dtype(),
      .combiner = op.combiner,
      .width = width,
      .targets = Slots::of_rows(problem.inputs[3], operand.dim(0), width, Slots::Outside::skipped),
      .sources = Slots::of_rows(problem.inputs[2], source.dim(0), problem.strides_of(1)[0],
                                Slots::Outside::clamped),
      .target_indices = 3,
      .updates = 1,
      .source_indices = 2,
      .operand = form};
  if (problem.inputs.size() == 5) rows.weights = 4;
  if (const std::optional<DType> accumulator = wider_accumulator(op.accumulate_in, operand.dtype()))
    return make_grouped_scatter(std::move(rows), *accumulator);
  return make_row_scatter(std::move(rows));
}

}  // namespace

KernelPointer make_kernel(const GatherScatter& op, const Problem& problem) {
  const std::int64_t edges = problem.inputs[2].elements();
  const Shape& operand = problem.inputs[0];
  // With fewer edges than rows, the threads share the copy better by themselves.
  if (edges >= operand.dim(0) && !wider_accumulator(op.accumulate_in, operand.dtype())) {
    if (problem.is_dense(0)) return edge_updater(op, problem, RowScatter::Operand::dense);
    if (problem.strides[0] == Dims(operand.rank()) &&
        operand.bytes() / operand.dim(0) <= kLargestWholeRow)
      return edge_updater(op, problem, RowScatter::Operand::uniform);
  }
  std::vector<KernelPointer> updaters;
  if (edges > 0) updaters.push_back(edge_updater(op, problem, RowScatter::Operand::copied));
  return make_updating_kernel("gather_scatter/copy", problem, std::move(updaters));
}

}  // namespace optruth::cpu
