#pragma once

#include "interpreter/eval/observer.h"
#include "interpreter/legal/transfer/inspected_computation.h"

namespace optruth::legal {

// Elements of one line of the results that may change places.
struct Group {
  Dims offsets;
  Ruling if_permuted;
};

// Finds the elements that may change places in a sort whose keys are certain.
class LineGrouper {
 public:
  LineGrouper(const Application& step, const Program& program, const Freedoms& freedoms,
              const Tensors& results);

  // `line` has the offsets of one line of the results.
  void append_groups(const Dims& line, bool any_nan, std::vector<Group>& groups) const;
  // By the canonical values.
  bool precedes(std::int64_t a, std::int64_t b) const;
  Tuple arguments(std::int64_t a, std::int64_t b) const;

 private:
  bool is_open(std::int64_t a, std::int64_t b, bool any_nan) const;
  bool agrees_with(const Dims& line, const Dims& ranks) const;

  const Application& step_;
  const Freedoms& freedoms_;
  const Tensors& results_;
  AnyOp named_;
  bool is_stable_;
  std::optional<InspectedComputation> custom_;
};

}  // namespace optruth::legal
