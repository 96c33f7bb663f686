// What is known of a named combiner's result without a search. The terms may come in any order, the
// first one first, and none repeats.
#pragma once

#include "interpreter/legal/folds/ruling.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/arithmetic.h"

namespace optruth::legal {

// The terms in their own order.
Scalar fold_in_order(Combiner combiner, const Terms& terms);
// A single step's freedoms.
LegalResults legal_results_of_step(Combiner combiner, const Scalar& current, const Scalar& update,
                                   const Freedoms& freedoms);

// Whether the terms may also be combined in any tree. Subtraction may, as x - (u + v).
bool regroups(Combiner combiner);

bool has_one_result(const OperandTerms& operand, const Freedoms& freedoms);

// The operand's `actual` by itself. `legal` means that any order of the other operands goes with
// it. A search may still decide what this leaves `bounded` or `undecided`.
Ruling rule_alone(const OperandTerms& operand, const Freedoms& freedoms, bool any_nan);

// The real and the imaginary parts of a complex operand.
std::vector<OperandTerms> parts_of(const OperandTerms& operand);

}  // namespace optruth::legal
