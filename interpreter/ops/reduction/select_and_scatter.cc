#include <array>

#include "interpreter/eval/accumulator.h"
#include "interpreter/eval/placements.h"
#include "interpreter/numeric/arithmetic.h"

namespace optruth {

template <>
Tensors evaluate(const SelectAndScatter& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  const Tensor& source = call.inputs[1];
  const Scalar init = call.inputs[2].at(0);
  Accumulator result(op.combiner, call, {Tensor(operand.shape(), init)}, {&source, 1});

  const auto select = [&](const Scalar& pick, const Scalar& candidate) {
    if (!call.predicate) return compare({op.select}, pick, candidate);
    Scalar keeps;
    call.predicate(std::array{pick, candidate}, {&keeps, 1});
    return keeps.bits != 0;
  };

  for_each_index(source.dims(), [&](const Dims& source_index) {
    // Padding is never picked, so only the part of the window inside the operand is scanned.
    const Dims window = window_offsets(op, operand.dims(), source_index);
    if (window.empty()) return;
    std::int64_t pick = window.front();
    for (const std::int64_t candidate : std::span(window).subspan(1)) {
      if (!select(operand.at(pick), operand.at(candidate))) pick = candidate;
    }
    result.fold(pick, offset_of(source_index, source.dims()));
  });
  return result.take();
}

}  // namespace optruth
