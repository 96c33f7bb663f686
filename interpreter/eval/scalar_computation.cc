#include "interpreter/eval/scalar_computation.h"

#include <algorithm>
#include <array>

#include "interpreter/eval/pointwise.h"

namespace optruth {

ScalarFunction compile_scalar_computation(const Computation& computation, const Tensors& captures) {
  if (!std::ranges::all_of(computation.values, [](const Shape& s) { return s.rank() == 0; })) {
    return {};
  }
  struct Step {
    const Instruction* instruction;
    Pointwise function;
  };
  std::vector<Step> steps;
  std::vector<Scalar> values(computation.values.size());
  for (std::size_t i = 0; i < captures.size(); ++i) {
    values[computation.captured[i]] = captures[i].at(0);
  }
  for (const Instruction& instruction : computation.instructions) {
    if (const auto* constant = std::get_if<Constant>(&instruction.action)) {
      values[instruction.results.front()] = constant->value.at(0);
      continue;
    }
    const auto* apply = std::get_if<Apply>(&instruction.action);
    const Pointwise function = apply == nullptr ? nullptr : pointwise_function(apply->op);
    if (!function) return {};
    steps.push_back({&instruction, function});
  }

  return [&computation, steps, values](std::span<const Scalar> arguments,
                                       std::span<Scalar> results) mutable {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      values[computation.parameters[i]] = arguments[i];
    }
    for (const auto& [instruction, function] : steps) {
      PointwiseOperands operands;
      for (std::size_t i = 0; i < instruction->operands.size(); ++i) {
        operands[i] = values[instruction->operands[i]];
      }
      values[instruction->results.front()] = function(operands);
    }
    for (std::size_t i = 0; i < results.size(); ++i) results[i] = values[computation.results[i]];
  };
}

}  // namespace optruth
