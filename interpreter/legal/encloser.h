// Runs a program, and carries an enclosure beside every element of every value.
#pragma once

#include "interpreter/legal/transfer/enclosing.h"

namespace optruth::legal {

struct EnclosedResults {
  Tensors canonical;
  std::vector<Enclosures> enclosures;
  // The ops, other than moves, with a result that is not certain.
  std::int64_t uncertain_steps = 0;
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

// The program must run on these inputs without an error. perturbation.h tells of perturbed runs.
EnclosedResults enclose_program(const Program& program, const Tensors& inputs,
                                const Freedoms& freedoms, Rigor rigor, const Limits& limits,
                                const Lookout* lookout = nullptr,
                                std::optional<int> perturbation = {});

}  // namespace optruth::legal
