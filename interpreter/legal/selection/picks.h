#pragma once

#include "interpreter/eval/observer.h"
#include "interpreter/legal/transfer/inspected_computation.h"

namespace optruth::legal {

// The picks that the windows of a fold with keys may make, where those keys are certain.
class PickFinder {
 public:
  // `any_nan` says that a NaN among the keys may be any NaN.
  PickFinder(const Application& step, const Program& program, const Freedoms& freedoms,
             bool any_nan);

  // None if the window has no freedom.
  Dims picks(const Dims& window) const;

 private:
  // Whether the pick is kept, and whether another back end could say otherwise.
  std::pair<bool, bool> select(std::int64_t pick, std::int64_t candidate) const;

  const Freedoms& freedoms_;
  bool any_nan_;
  AnyOp named_;
  const Tensor& operand_;
  std::optional<InspectedComputation> custom_;
};

}  // namespace optruth::legal
