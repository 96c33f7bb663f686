// Runs a program, and carries an enclosure beside every element of every value.
#pragma once

#include "interpreter/legal/transfer/enclosing.h"

namespace optruth::legal {

struct EnclosedResults {
  Tensors canonical;
  std::vector<Enclosures> enclosures;
  std::int64_t uncertain_steps =
      0;                       // The ops, other than moves, with a result that is not certain.
  bool rigor_matters = false;  // If not, every rigor but `exact` gives these enclosures.

  Enclosure at(std::size_t result, std::int64_t offset, int part = 0) const {
    return enclosures[result].at(canonical[result], offset, part);
  }
};

// For `explain`, which looks at one step of the run.
struct Lookout {
  StepKey key;
  std::function<void(const EnclosedResults& inputs, const EnclosedResults& results)> visit;
};

// The program must run on these inputs without an error.
EnclosedResults enclose_program(const Program& program, const Tensors& inputs,
                                const Freedoms& freedoms, Rigor rigor, const Limits& limits,
                                const Lookout* lookout = nullptr);

// perturbation.h says what such a run is.
EnclosedResults perturb_program(const Program& program, const Tensors& inputs,
                                const Freedoms& freedoms, Rigor rigor, const Limits& limits,
                                int perturbation);

}  // namespace optruth::legal
