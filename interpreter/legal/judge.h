// Decides whether results that differ from the canonical ones follow from a freedom.
#pragma once

#include <vector>

#include "interpreter/ir/program.h"
#include "interpreter/legal/freedoms.h"
#include "spec/types/limits.h"

namespace optruth {

struct Judgement {
  Ruling ruling;  // The worst of any element.
  // For each result, the offsets of the elements that have that legality, unless it is a pass.
  // Empty if the number, shapes or types of the results are wrong.
  std::vector<Dims> blamed{};
};

// The program must run on these inputs without an error.
Judgement judge_results(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                        const Tensors& actual, const Limits& limits = {});

}  // namespace optruth
