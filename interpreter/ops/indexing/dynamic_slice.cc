#include "interpreter/eval/implementation.h"
#include "interpreter/eval/start_indices.h"
#include "interpreter/explain/narration.h"

namespace optruth::dynamic_slice_op {
namespace {

Tensors evaluate(const DynamicSlice& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  const Dims start =
      clamp_starts(std::span(call.inputs).subspan(1), op.slice_sizes, operand.dims());
  Dims operand_index(start.size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    std::ranges::transform(start, result_index, operand_index.begin(), std::plus());
    return operand.at(operand_index);
  })};
}

void explain(const AnyOp& /*op*/, Narration& story) {
  story.tell_start({}, "the block", "dynamic_slice.clamp");
  story.tell_taken(*story.moved_element(), "dynamic_slice.elements");
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .explain = explain,
          .hlo = {{{"dynamic_slice_sizes", {"slice_sizes"}}}},
          .mlir = {{{"slice_sizes", "sizes"}}}};
}

}  // namespace optruth::dynamic_slice_op
