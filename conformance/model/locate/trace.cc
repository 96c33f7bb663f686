#include "conformance/model/locate/trace.h"

#include <map>
#include <ranges>

#include "conformance/backends/interruption.h"
#include "spec/types/overloaded.h"

namespace optruth::locate {
namespace {

Slots picked(const Slots& frame, const ValueIds& ids) {
  Slots slots;
  for (const ValueId id : ids) slots.push_back(frame[id]);
  return slots;
}

void store(Slots& frame, const ValueIds& ids, Slots slots) {
  for (std::size_t i = 0; i < ids.size(); ++i) frame[ids[i]] = std::move(slots[i]);
}

class Tracer {
 public:
  Tracer(const Program& model, const Limits& limits, Follower& follower)
      : model_(model), limits_(limits), follower_(follower) {}

  Slots run(const Computation& computation, Slots arguments, Slots captures) {
    Slots frame(computation.values.size());
    store(frame, computation.parameters, std::move(arguments));
    store(frame, computation.captured, std::move(captures));
    for (const Instruction& instruction : computation.instructions) {
      if (interruption() != 0) throw Interrupted();
      count_step();
      store(frame, instruction.results, perform(computation, instruction, frame));
      for (const ValueId id : instruction.last_uses) frame[id] = nullptr;
    }
    return picked(frame, computation.results);
  }

 private:
  void count_step() {
    if (++steps_ > limits_.steps)
      fail(ErrorKind::limit, "the model runs past the step limit of {} (--max-steps)",
           limits_.steps);
  }

  Slots call(const Callee& callee, Slots arguments, const Slots& frame) {
    return run(model_.computations[callee.computation], std::move(arguments),
               picked(frame, callee.captures));
  }

  Scalar value_of(const SlotPointer& slot) {
    if (!slot->tensor) follower_.settle(slot);
    return slot->tensor.value().at(0);
  }

  Slots run_loop(const While& loop, Slots state, const Slots& frame) {
    iterations_.push_back(0);
    for (; value_of(call(loop.condition, state, frame).front()).bits != 0; ++iterations_.back()) {
      count_step();
      state = call(loop.body, std::move(state), frame);
    }
    iterations_.pop_back();
    return state;
  }

  Slots run_branch(const Branch& branch, const Slots& operands, const Slots& frame) {
    const Scalar index = value_of(operands[0]);
    const std::size_t taken = index.is(kPred)
                                  ? 1 - index.bits
                                  : std::min<std::uint64_t>(index.bits, branch.branches.size() - 1);
    const auto count_of = [&](std::size_t i) {
      return std::ssize(model_.computations[branch.branches[i].computation].parameters);
    };
    auto first = operands.begin() + 1;
    for (std::size_t i = 0; i < taken; ++i) first += count_of(i);
    return call(branch.branches[taken], {first, first + count_of(taken)}, frame);
  }

  Slots perform(const Computation& computation, const Instruction& instruction,
                const Slots& frame) {
    const Slots operands = picked(frame, instruction.operands);
    Step step{&instruction, operands, {}, iterations_};
    for (const Callee* callee : callees_of(instruction))
      std::ranges::copy(picked(frame, callee->captures), std::back_inserter(step.operands));
    const auto whole = [&](Slots results) {
      step.results = std::move(results);
      follower_.leave(step);
      return step.results;
    };
    return std::visit(
        Overloaded{
            [](const Constant& constant) -> Slots {
              return {std::make_shared<Slot>(Slot{constant.value.shape(), constant.value, true})};
            },
            [&](const While& loop) { return whole(run_loop(loop, operands, frame)); },
            [&](const Branch& branch) { return whole(run_branch(branch, operands, frame)); },
            [&](const Call& inner) {
              step.operands.clear();
              return whole(call(inner.callee, operands, frame));
            },
            [](const Assertion&) { return Slots(); }, [](const CheckIndices&) { return Slots(); },
            [&](const auto&) {
              for (const Shape& shape : computation.shapes_of(instruction.results)) {
                check_tensor_size(shape, limits_);
                step.results.push_back(std::make_shared<Slot>(Slot{shape}));
              }
              Slots results = step.results;
              if (!results.empty()) follower_.add(std::move(step));
              return results;
            }},
        instruction.action);
  }

  const Program& model_;
  const Limits& limits_;
  Follower& follower_;
  Dims iterations_;
  std::int64_t steps_ = 0;
};

}  // namespace

Tensors tensors_in(const Slots& slots) {
  Tensors tensors;
  for (const SlotPointer& slot : slots) tensors.push_back(slot->tensor.value());
  return tensors;
}

Slots trace(const Program& model, const Tensors& inputs, const Limits& limits, Follower& follower) {
  Slots arguments;
  for (const Tensor& input : inputs)
    arguments.push_back(std::make_shared<Slot>(Slot{input.shape(), input}));
  return Tracer(model, limits, follower).run(model.main(), std::move(arguments), {});
}

Steps with_ancestors(const Steps& steps, const Steps& seeds, int depth, bool crosses_values) {
  std::map<const Slot*, int> links_left;
  Steps kept;
  for (const Step* step : std::views::reverse(steps)) {
    int left = std::ranges::count(seeds, step) > 0 ? depth : -1;
    for (const SlotPointer& result : step->results) {
      if (const auto found = links_left.find(result.get()); found != links_left.end())
        left = std::max(left, found->second);
    }
    if (left >= 0) kept.push_back(step);
    for (const SlotPointer& operand : step->operands) {
      if (left <= 0 || (operand->tensor && !crosses_values)) continue;
      int& own = links_left[operand.get()];
      own = std::max(own, left - 1);
    }
  }
  std::ranges::reverse(kept);
  return kept;
}

}  // namespace optruth::locate
