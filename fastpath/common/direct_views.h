// The shapes and views with which a kernel runs the direct form of a lowered op.
#pragma once

#include <array>

#include "fastpath/common/problem.h"
#include "spec/registry/direct_form.h"

namespace optruth::fast {

DirectForm direct_form(const Op& op, const Problem& problem);

struct DirectShapes {
  DirectShapes(DirectForm& form, const Shape& result) {
    for (const Argument& argument : form.arguments) inputs.push_back(argument.shape);
    outputs = form.broadcasts ? Shapes{result} : resolve(form.op, inputs);
  }

  Problem problem(PlanOptions options) const { return {inputs, outputs, options}; }

  Shapes inputs;
  Shapes outputs;
};

// Calls run(views). make(argument) gives the elements of an argument that is no input. Zeros are
// always the operand, so it can make them in the output, and the direct form then runs in place.
template <class Make, class Run>
void with_direct_views(const DirectForm& form, std::span<const InputView> inputs, const Make& make,
                       const Run& run) {
  // Kernels take their shapes from their plans, so a stack's many views serve as they are.
  if (std::holds_alternative<Concatenate>(form.op)) return run(inputs);
  const InputView none(form.arguments[0].shape, nullptr);
  std::array<InputView, 3> views = {none, none, none};
  for (std::size_t i = 0; i < form.arguments.size(); ++i) {
    const Argument& argument = form.arguments[i];
    const bool is_input = argument.source == Argument::Source::input;
    views[i] = {argument.shape, is_input ? inputs[argument.input].data : make(argument)};
  }
  run(std::span<const InputView>(views).first(form.arguments.size()));
}

}  // namespace optruth::fast
