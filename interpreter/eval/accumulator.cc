#include "interpreter/eval/accumulator.h"

#include <utility>

#include "interpreter/numeric/arithmetic.h"

namespace optruth {

Accumulator::Accumulator(Combiner named, const Invocation& call, Tensors initial,
                         std::span<const Tensor> updates)
    : named_(named),
      custom_(call.combiner),

      arguments_(2 * updates.size()),
      combined_(updates.size()) {
  for (std::size_t i = 0; i < updates.size(); ++i) {
    results_.push_back(converted(std::move(initial[i]), call.results[i].dtype()));
    updates_.push_back(converted(updates[i], call.results[i].dtype()));
  }
}

void Accumulator::fold(std::int64_t target, std::int64_t source) {
  const std::size_t count = results_.size();
  if (custom_) {
    for (std::size_t i = 0; i < count; ++i) {
      arguments_[i] = results_[i].at(target);
      arguments_[count + i] = updates_[i].at(source);
    }
    custom_(arguments_, combined_);
    for (std::size_t i = 0; i < count; ++i) results_[i].set(target, combined_[i]);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    results_[i].set(target, combine(named_, results_[i].at(target), updates_[i].at(source)));
  }
}

Tensors filled_with_inits(const Invocation& call) {
  Tensors filled;
  for (const Shape& result : call.results) {
    const Tensor& init = call.inputs[call.results.size() + filled.size()];
    filled.emplace_back(result, convert(init.at(0), result.dtype()));
  }
  return filled;
}

}  // namespace optruth
