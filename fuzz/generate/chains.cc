// Some faults show only when a compiler fuses or simplifies: starts that it knows, a block of a
// block, an update that is read from the operand, a value that is overwritten while still needed.
#include <algorithm>

#include "fuzz/generate/indices.h"
#include "fuzz/generate/variations.h"
#include "interpreter/eval/evaluate.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

constexpr std::int64_t kMostChainElements = 4000;

// Makes an input of the step a slice of its operand, where one could be.
void read_from_operand(Trial& trial, Step& step) {
  const Tensor& operand = step.inputs[0];
  std::size_t input = step.inputs.size() - 1;
  while (input > 0 && step.operand(input).is_index()) --input;
  const Shape& wanted = step.inputs[input].shape();
  if (input == 0 || wanted.dtype() != operand.dtype() ||

      !std::ranges::equal(wanted.dims(), operand.dims(), std::less_equal())) {
    return;
  }
  Slice slice;
  for (std::int64_t axis = 0; axis < wanted.rank(); ++axis) {
    slice.start_indices.push_back(
        Draw::one_in(2) ? 0 : Draw::between(0, operand.dims()[axis] - wanted.dim(axis)));
    slice.limit_indices.push_back(slice.start_indices.back() + wanted.dim(axis));
  }
  trial.steps.push_back({slice, {operand}, {step.wires[0]}});
  step.wires[0] = {Wire::Kind::operand, trial.steps.size() - 1};
  step.wires[input] = {Wire::Kind::result, trial.steps.size() - 1};
}

}  // namespace

bool can_chain(const OpDefinition& op) { return op.is_in_text() && !op.operands.empty(); }

std::optional<Trial> draw_chain(const OpDefinition& main,
                                std::span<const OpDefinition* const> others, const Draw& draw,
                                Semantics semantics) {
  const std::int64_t length = Draw::among({2, 2, 2, 3, 3, 4});
  const std::int64_t main_place = Draw::between(0, length - 2);
  Trial trial{{}, semantics};
  Setting setting = draw.setting();
  Tensor previous;
  while (std::ssize(trial.steps) < length) {
    const bool is_main = std::ssize(trial.steps) == main_place || others.empty() || Draw::one_in(3);
    Sample sample = draw_sample(is_main ? main : *others[Draw::between(0, std::ssize(others) - 1)],
                                Draw(setting));
    Step step{std::move(sample.op), std::move(sample.inputs)};
    const bool knows_indices = Draw::one_in(3);
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      if (knows_indices && step.operand(i).is_index()) step.wires[i].kind = Wire::Kind::constant;
    }
    if (!trial.steps.empty()) {
      const auto fed = std::ranges::find(step.inputs, previous.shape(), &Tensor::shape);
      if (fed == step.inputs.end()) return std::nullopt;
      *fed = previous;
      step.wires[fed - step.inputs.begin()] = {Wire::Kind::result, trial.steps.size() - 1};
    }
    if (std::ssize(trial.steps) + 2 <= length && Draw::one_in(2)) read_from_operand(trial, step);
    step.is_returned = Draw::one_in(6);
    previous = evaluate_op(step.op, step.inputs, semantics).at(0);
    if (previous.elements() > kMostChainElements) return std::nullopt;
    setting.operand = previous.shape();
    trial.steps.push_back(std::move(step));
  }
  if (std::ranges::none_of(trial.steps,
                           [&](const Step& step) { return &step.op.definition() == &main; }))
    return std::nullopt;
  settle(trial);
  return trial;
}

}  // namespace optruth::fuzz
