// Analyses that follow a run of a program, as the judge and `explain` do.
#pragma once

#include <any>

#include "interpreter/eval/evaluate.h"

namespace optruth {

// A value of a running program, with what an analysis knows of it. The fact goes wherever the value
// goes, through calls, loops and branches, and is dropped with it. A constant has none.
struct Tracked {
  Tensor tensor;
  std::any fact{};
};
using TrackedValues = std::vector<Tracked>;

// One run of one instruction. It is the same in every run of a program on the same inputs.
struct StepKey {
  std::size_t computation = 0;
  ValueId value = 0;           // The instruction's first result.
  std::int64_t iteration = 0;  // How often its computation has run before.

  bool operator==(const StepKey&) const = default;
};

// An op or a `map` that is about to run.
struct Application {
  const AnyOp& op;
  Invocation call;
  std::vector<std::any> facts;  // Of the inputs.
  const Closure* predicate;     // Null where the op's named attribute holds.
  const Closure* combiner;
  StepKey key;
  const Provenance& provenance;
  const ValueIds& operands;
};

// It sees nothing within scalar computations.
class Observer {
 public:
  virtual ~Observer() = default;
  // Returns what invoke() gives, with the facts. If it moves the call there, and keeps no copy of
  // an input, the op can write onto that input as it does in a plain run.
  virtual TrackedValues apply(Application step) = 0;
  // Sees the condition of a loop or a branch, and what a scalar computation captures.
  virtual void depend_on(const Tracked& /*value*/) {}

  // An observer that follows other runs beside this one says whether any of them may give a
  // condition, or a branch's index, a value from `low` to `high`. The courses that they then take
  // are run too, and their results are joined to this run's.
  virtual bool may_lie_in(const Tracked& /*selector*/, std::int64_t /*low*/,
                          std::int64_t /*high*/) {
    return false;
  }
  // `other` is null for a course that could not be followed.
  virtual void join(TrackedValues& /*kept*/, const TrackedValues* /*other*/) {}
};

// The program must have run on these inputs without an error, so its steps are not counted again.
TrackedValues observe_program(const Program& program, TrackedValues inputs, const Evaluation& how,
                              Observer& observer);
TrackedValues observe_closure(const Program& program, const Closure& closure,
                              TrackedValues arguments, const Evaluation& how, Observer& observer);

}  // namespace optruth
