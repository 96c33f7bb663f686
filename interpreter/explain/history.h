// Looks into a run of a program, one step at a time. Each look runs the program again, so a long
// run takes no more memory than one step.
#pragma once

#include <optional>
#include <vector>

#include "interpreter/eval/evaluate.h"

namespace optruth {

// Where a value came from. Its elements keep their offsets through any reshapes since.
struct Origin {
  enum class Kind : std::uint8_t { constant, input, step };

  Kind kind = Kind::constant;
  std::int64_t step = 0;
  std::size_t number = 0;  // Of the program's input, or of the step's result.
  Dims dims{};
};

struct RecordedStep {
  std::optional<Op> op;  // Empty for a `map`.
  Invocation call;       // Without its computations.
  bool has_custom_predicate = false;
  bool has_custom_combiner = false;
  std::vector<Origin> origins{};  // Of the inputs.
  Tensors results{};
  FoldLog log{};
  Position position{};
};

struct History {
  const Program& program;
  const Tensors& inputs;
  Semantics semantics;

  std::vector<Origin> origins_of_results() const;
  RecordedStep step(std::int64_t number) const;
};

}  // namespace optruth
