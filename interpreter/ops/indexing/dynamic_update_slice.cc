#include "interpreter/eval/implementation.h"
#include "interpreter/eval/start_indices.h"
#include "interpreter/explain/narration.h"

namespace optruth::dynamic_update_slice_op {
namespace {

Tensors evaluate(const DynamicUpdateSlice& /*op*/, Invocation& call) {
  Tensor result = std::move(call.inputs[0]);
  const Tensor& update = call.inputs[1];
  const Dims start = clamp_starts(std::span(call.inputs).subspan(2), update.dims(), result.dims());
  Dims result_index(start.size());
  for_each_index(update.dims(), [&](const Dims& update_index) {
    std::ranges::transform(start, update_index, result_index.begin(), std::plus());
    result.set(result_index, update.at(update_index));
  });
  return {result};
}

void explain(const AnyOp& /*op*/, Narration& story) {
  story.tell_start({}, "the block", "dynamic_update_slice.clamp");
  const Narration::Element from = *story.moved_element();
  story.tell_taken(
      from, from.input == 0 ? "dynamic_update_slice.untouched" : "dynamic_update_slice.writes");
}

}  // namespace

OpImplementation implementation() { return {.evaluate = typed<evaluate>, .explain = explain}; }

}  // namespace optruth::dynamic_update_slice_op
