// Decides whether results are legal, and whether they are accurate. See docs/judge.md.
#pragma once

#include <vector>

#include "interpreter/ir/program.h"
#include "interpreter/legal/freedoms.h"
#include "spec/types/limits.h"

namespace optruth {

inline constexpr std::size_t kMostRemarks = 8;

struct Judgement {
  Ruling ruling;  // The worst of any element.
  // For each result, the offsets of the elements that have that legality, unless it is a pass.
  // Empty if the number, shapes or types of the results are wrong.
  std::vector<Dims> blamed{};
  // For the first few blamed elements of each result: the exact value and the legal range, where
  // those say more than the canonical value does.
  std::vector<std::vector<std::string>> remarks{};
  // The greatest distance of a real element from its canonical value, over the distance that
  // plain evaluations may have on that side.
  double error_over_allowance = 0;
};

// The program must run on these inputs without an error.
Judgement judge_results(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                        const Tensors& actual, const Limits& limits = {});

}  // namespace optruth
