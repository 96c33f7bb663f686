// One element of a scatter or a reduction: a first term, and the updates that are folded into it.
#pragma once

#include <optional>
#include <vector>

#include "interpreter/legal/folds/picker.h"
#include "interpreter/legal/folds/terms.h"
#include "interpreter/legal/transfer/inspected_computation.h"

namespace optruth::legal {

// The terms of one of the op's operands.
struct OperandTerms {
  Combiner combiner;
  Terms terms;
  std::optional<Scalar> actual{};  // Empty where the program does not return it.
};

struct Fold {
  std::vector<OperandTerms> operands;
  const Freedoms* freedoms;
  const InspectedComputation* custom =
      nullptr;  // Where set, it takes the place of the operands' combiners.
  // The first term is a reduction's init, which may join any number of times, and the terms may
  // then regroup under any combiner.
  bool reduces = false;
  bool any_nan = false;  // A NaN among the terms may be any NaN.
};

inline constexpr Ruling kNoOrder{Legality::wrong, "no order of its terms gives it"};
inline constexpr Ruling kTooMany{Legality::undecided, "its terms have too many orders to try"};

// How many more combinations the searches of one case may try.
class Budget {
 public:
  // What one search may use. A few terms are always searched, so that they always get a verdict.
  std::int64_t allowance() const { return std::clamp(left_, kLeast, kMost); }
  void spend(std::int64_t amount) { left_ -= amount; }

 private:
  static constexpr std::int64_t kLeast = 100;
  static constexpr std::int64_t kMost = 400'000;
  std::int64_t left_ = 3'000'000;
};

// Whether the canonical value of a operand with a named combiner is the only legal one, NaNs aside.
bool is_settled(const Fold& fold, const OperandTerms& operand);

// Whether one order explains the `actual` of every operand.
Ruling rule_fold(const Fold& fold, Budget& budget);
// The same, at any length, for a custom combiner that picks.
Ruling rule_picked(const Fold& fold, const Picker& picker, Budget& budget);

}  // namespace optruth::legal
