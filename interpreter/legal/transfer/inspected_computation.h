#pragma once

#include <vector>

#include "interpreter/eval/evaluate.h"
#include "interpreter/legal/freedoms.h"

namespace optruth::legal {

// One scalar for each operand of an op.
using Tuple = std::vector<Scalar>;

// A custom combiner or comparison that notices when another back end could evaluate it otherwise.
class InspectedComputation {
 public:
  struct Result {
    Tuple values;
    bool is_open = false;   // A step rounded, or had a freedom.
    bool made_nan = false;  // So a NaN among the values may be any NaN.
  };

  InspectedComputation(const Program& program, Closure closure, const Freedoms& freedoms,
                       const Limits& limits)
      : program_(&program), closure_(std::move(closure)), freedoms_(&freedoms), limits_(limits) {}

  // `any_nan` says that a NaN among the arguments may be any NaN.
  Result operator()(const Tuple& arguments, bool any_nan) const;

 private:
  const Program* program_;
  Closure closure_;
  const Freedoms* freedoms_;
  Limits limits_;
};

}  // namespace optruth::legal
