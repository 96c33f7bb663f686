// A model as the list of the ops that it runs, one after another, through calls, loops and
// branches.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "interpreter/ir/program.h"
#include "spec/types/limits.h"

namespace optruth::locate {

// A value. It is freed when neither the model nor a step that is still held refers to it.
struct Slot {
  Shape shape;
  std::optional<Tensor> tensor{};
  bool is_constant = false;
};
using SlotPointer = std::shared_ptr<Slot>;
using Slots = std::vector<SlotPointer>;

// One run of one instruction.
struct Step {
  const Instruction* instruction;
  Slots operands;  // With what its computations capture.
  Slots results;
  Dims iterations;  // Of the loops around it, from the outermost.
};
using Steps = std::vector<const Step*>;

Tensors tensors_in(const Slots& slots);

// Gives the steps their values, as soon or as late as it likes.
class Follower {
 public:
  virtual ~Follower() = default;

  virtual void add(Step step) = 0;
  // The slot must have its value afterwards.
  virtual void settle(const SlotPointer& slot) = 0;
  // A loop, a branch or a call has ended, whose ops have all been added. A call has no operands.
  virtual void leave(const Step& /*whole*/) {}
};

// Returns the results, which the follower may not have settled yet.
Slots trace(const Program& model, const Tensors& inputs, const Limits& limits, Follower& follower);

// The seeds, with the steps that lead to them in at most `depth` links, in their order in `steps`.
// A link goes through a slot that has no value, or through any if `crosses_values`.
Steps with_ancestors(const Steps& steps, const Steps& seeds, int depth, bool crosses_values = true);

}  // namespace optruth::locate
