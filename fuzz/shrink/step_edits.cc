#include "fuzz/shrink/step_edits.h"

#include <algorithm>
#include <map>

#include "fuzz/shrink/edits.h"

namespace optruth::fuzz {
namespace {

// What took the step's result takes `instead`, which is a parameter unless it is given.
Trial without_step(Trial trial, std::size_t number, Wire instead = {}) {
  std::vector<Step>& steps = trial.steps;
  const Step gone = steps[number];
  if (gone.control && gone.control->length > 1 && !steps[number - 1].control) {
    --steps[number - 1].control.emplace(*gone.control).length;
    steps[number - 1].is_returned = gone.is_returned;
  }
  steps.erase(steps.begin() + number);
  for (std::size_t i = number; i < steps.size(); ++i) {
    if (steps[i].control && steps[i].control->length > i + 1 - number) --steps[i].control->length;
    for (Wire& wire : steps[i].wires) {
      if (wire.is_own() || wire.step < number) continue;
      wire = wire.step > number                ? Wire{wire.kind, wire.step - 1}
             : wire.kind == Wire::Kind::result ? instead
                                               : gone.wires[0];
    }
  }
  return trial;
}

}  // namespace

std::vector<TrialEdit> fewer_steps(const Trial& trial) {
  constexpr std::size_t kMostInPart = 2;
  constexpr std::size_t kMany = 8;
  const std::size_t count = trial.steps.size();
  std::vector<TrialEdit> edits;
  const auto keep = [&](std::size_t first, std::size_t length) {
    edits.emplace_back([=](const Trial& whole) { return whole.part(first, first + length - 1); });
  };
  for (std::size_t quarter = 0; count >= kMany && quarter < 3; ++quarter)
    keep(count * quarter / 4, (count + 1) / 2);
  for (std::size_t length = 1; length <= kMostInPart && length < count; ++length) {
    for (std::size_t first = 0; first + length <= count; ++first) keep(first, length);
  }
  for (std::size_t number = count; count > 1 && number-- > 0;) {
    edits.emplace_back([=](const Trial& whole) { return without_step(whole, number); });
    const std::vector<Wire>& wires = trial.steps[number].wires;
    if (!wires.empty() && !wires[0].is_own())
      edits.emplace_back([number, wire = wires[0]](const Trial& whole) {
        return without_step(whole, number, wire);
      });
  }
  return edits;
}

std::vector<TrialEdit> shorter_shared_axes(const Trial& trial) {
  std::map<Dims, std::vector<std::size_t>> by_extents;
  for (std::size_t number = 0; number < trial.steps.size(); ++number) {
    const Tensors& inputs = trial.steps[number].inputs;
    if (!inputs.empty()) by_extents[inputs[0].dims()].push_back(number);
  }
  std::vector<TrialEdit> edits;
  for (const auto& entry : by_extents) {
    for (const Edit& edit : entry.second.size() > 1 ? shorter_operand(entry.first) : Edits()) {
      edits.emplace_back([edit, numbers = entry.second](const Trial& whole) {
        Trial shorter = whole;
        for (const std::size_t number : numbers) edit(shorter.steps[number]);
        return shorter;
      });
    }
  }
  return edits;
}

std::vector<TrialEdit> plainer_bodies(const Trial& trial) {
  std::vector<TrialEdit> edits;
  for (const Step& step : trial.steps) {
    for (std::size_t operands = 1; step.control && operands <= 2; ++operands) {
      edits.emplace_back([operands, control = *step.control](const Trial& whole) {
        Trial plain{{plain_body(operands)}, whole.semantics};
        plain.steps[0].control.emplace(control).length = 1;
        return plain;
      });
    }
  }
  return edits;
}

}  // namespace optruth::fuzz
