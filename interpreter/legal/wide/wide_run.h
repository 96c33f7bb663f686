// Runs a program with all its floats as doubles, to measure a kernel that may be another algorithm
// than the program. docs/kernels.md has the method.
#pragma once

#include <optional>

#include "interpreter/ir/program.h"
#include "interpreter/legal/freedoms.h"
#include "spec/types/limits.h"

namespace optruth::legal {

// A run in which each op errs at random, by as much as the profile allows a plain evaluation.
struct PlainRun {
  std::uint64_t seed = 0;
  double magnification = 1;  // Of every error.
  // The inputs err too, by one rounding, wherever arithmetic reads them. That is what an
  // ill-conditioned problem costs any algorithm.
  bool disturbs_inputs = true;
  std::int64_t most_steps = INT64_MAX;  // A loop that waits for its error to fall may never end.
};

struct WideResults {
  Tensors values;  // The real floats are f64.
  // Whether each depends on arithmetic that rounds, and on nothing complex.
  std::vector<bool> is_rounded;
  std::int64_t steps = 0;
  int least_precision = 53;  // The bits of the narrowest type that anything was rounded to.
  bool breaks_promise = false;
  bool has_sums = false;
  bool overwrites = false;    // Where its indices collide, any one of several values may stay.
  bool is_polynomial = true;  // Its arithmetic only adds, multiplies, and divides by constants.
};

// Without `plain`, nothing rounds but the doubles. Throws as evaluate_program() does.
WideResults run_widely(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                       const std::optional<PlainRun>& plain, const Limits& limits);

}  // namespace optruth::legal
