#include <optional>

#include "interpreter/eval/accumulator.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

// Padding makes a window of any size possible on a small operand.
void check_work(const ReduceWindow& op, const Shape& result) {
  auto folds = static_cast<double>(result.elements());
  for (const std::int64_t size : op.window_dimensions) folds *= static_cast<double>(size);
  if (folds > kFoldsPerStep * static_cast<double>(limits().steps)) {
    fail(ErrorKind::limit,
         "reduce_window: its windows hold {:.0f} elements, past {} times the step limit of {} "
         "(--max-steps)",
         folds, kFoldsPerStep, limits().steps);
  }
}

// The operand's elements in a row, and then the init.
Tensor with_init(const Tensor& operand, const Tensor& init) {
  Tensor both({operand.dtype(), {operand.elements() + 1}}, init.at(0));
  std::ranges::copy(operand.bytes(), both.mutable_bytes().begin());
  return both;
}

// Empty for padding, or a hole of the base dilation.
std::optional<std::int64_t> operand_offset(const ReduceWindow& op, const Dims& operand_dims,
                                           const Dims& result_index, const Dims& window_index) {
  std::int64_t offset = 0;
  for (std::size_t axis = 0; axis < operand_dims.size(); ++axis) {
    const std::int64_t dilated_index = result_index[axis] * op.window_strides[axis] +
                                       window_index[axis] * op.window_dilations[axis] -
                                       std::get<PaddingPairs>(op.padding)[axis][0];
    const std::int64_t index = dilated_index / op.base_dilations[axis];
    if (dilated_index < 0 || dilated_index % op.base_dilations[axis] != 0 ||
        index >= operand_dims[axis]) {
      return std::nullopt;
    }
    offset = offset * operand_dims[axis] + index;
  }
  return offset;
}

}  // namespace

template <>
Tensors evaluate(const ReduceWindow& op, Invocation& call) {
  check_work(op, call.results[0]);
  const std::size_t count = call.results.size();
  const Tensor& operand = call.inputs[0];
  Tensors sources;
  for (std::size_t i = 0; i < count; ++i) {
    sources.push_back(with_init(call.inputs[i], call.inputs[count + i]));
  }
  Accumulator results(op.combiner, call, filled_with_inits(call), sources);
  std::int64_t target = 0;
  for_each_index(call.results[0].dims(), [&](const Dims& result_index) {
    for_each_index(op.window_dimensions, [&](const Dims& window_index) {
      const std::optional source = operand_offset(op, operand.dims(), result_index, window_index);
      // XLA skips padding and holes; in StableHLO they hold the init.
      if (source || call.semantics == Semantics::stablehlo) {
        results.fold(target, source.value_or(operand.elements()));
      }
    });
    ++target;
  });
  return results.take();
}

}  // namespace optruth
