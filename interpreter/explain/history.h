// Looks into a run of a program, one step at a time. Each look runs the program again, so a long
// run takes no more memory than one step.
#pragma once

#include "interpreter/eval/observer.h"

namespace optruth {

// Where a value came from. Its elements keep their offsets through any reshapes since.
struct Origin {
  enum class Kind : std::uint8_t { constant, input, step };
  Kind kind = Kind::constant;
  StepKey step{};
  std::size_t number = 0;  // Of the program's input, or of the step's result.
  Dims dims{};
};

// What a look knows of a value.
struct Lineage {
  Origin origin;
  // So many repeated steps have written onto the value, but not onto the element that is looked
  // for. It was `before` those.
  std::int64_t passes = 0;
  Origin before = origin;
};

struct RecordedStep {
  const Application& step;
  const Tensors& results;
  std::vector<Lineage> inputs;
};

struct History {
  const Program& program;
  const Tensors& inputs;
  Evaluation how;

  std::vector<Origin> origins_of_results() const;
  // Shows `visit` the step, with what is known of the element at that offset of its inputs.
  void look(const StepKey& key, std::int64_t offset,
            const std::function<void(const RecordedStep&)>& visit) const;
};

}  // namespace optruth
