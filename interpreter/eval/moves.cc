#include "interpreter/eval/moves.h"

#include "interpreter/eval/evaluate.h"
#include "spec/registry/operands.h"

namespace optruth {
namespace {

template <class... Ops>
bool is_any_of(const Op& op) {
  return (std::holds_alternative<Ops>(op) || ...);
}

}  // namespace

bool is_move(const Op& op) {
  return is_any_of<Concatenate, Gather, Slice, DynamicSlice, DynamicUpdateSlice, Pad, Reverse,
                   Reshape, Transpose, BroadcastInDim, Select, Identity>(op);
}

bool steers(const Op& op, std::size_t input, std::size_t count) {
  return std::holds_alternative<Select>(op) ? input == 0 : is_index_input(op, input, count);
}

Tensors move_labels(const Op& op, const Invocation& call, Tensors labels) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (steers(op, i, labels.size())) labels[i] = call.inputs[i];
  }
  Shapes results;
  for (const Shape& result : call.results) results.emplace_back(DType::s64, result.dims());
  return invoke(op, {std::move(labels), std::move(results), call.semantics});
}

}  // namespace optruth
