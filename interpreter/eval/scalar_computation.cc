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
    const AnyOp* op;
    decltype(PointwiseHooks::element) element;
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
    if (apply == nullptr || !has_element_hook(apply->op)) return {};
    steps.push_back({&instruction, &apply->op, implementation_of(apply->op).pointwise.element});
  }

  return [&computation, steps, values](std::span<const Scalar> arguments,
                                       std::span<Scalar> results) mutable {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      values[computation.parameters[i]] = arguments[i];
    }
    for (const auto& [instruction, op, element] : steps) {
      PointwiseOperands operands;
      for (std::size_t i = 0; i < instruction->operands.size(); ++i) {
        operands[i] = values[instruction->operands[i]];
      }
      values[instruction->results.front()] = element(*op, operands);
    }
    for (std::size_t i = 0; i < results.size(); ++i) results[i] = values[computation.results[i]];
  };
}

}  // namespace optruth
