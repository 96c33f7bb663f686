#pragma once

#include <vector>

#include "interpreter/eval/invocation.h"

namespace optruth {

// Results that updates are folded into, by a named combiner or by the invocation's own.
class Accumulator {
 public:
  // There is one tensor of `updates` for each of `initial`.
  Accumulator(Combiner named, const Invocation& call, Tensors initial,
              std::span<const Tensor> updates);

  // results[target] = combiner(results[target], updates[source]), by row-major offsets.
  void fold(std::int64_t target, std::int64_t source);

  // results[target] = results[other]
  void copy(std::int64_t target, std::int64_t other) {
    for (Tensor& result : results_) result.set(target, result.at(other));
  }

  Tensors take() { return std::move(results_); }

 private:
  Combiner named_;
  const ScalarFunction& custom_;

  Tensors results_;
  Tensors updates_;
  std::vector<Scalar> arguments_;
  std::vector<Scalar> combined_;
};

// What the results of a reduction start as. Its inputs are operands..., inits...
Tensors filled_with_inits(const Invocation& call);

}  // namespace optruth
