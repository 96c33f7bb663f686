// Sums and products of real floats in any order: what is certain of them without a search.
#pragma once

#include "interpreter/legal/folds/terms.h"
#include "interpreter/legal/freedoms.h"

namespace optruth::legal {

// The combiner is add, subtract, multiply or divide. It applies the other terms to the first.
struct Chain {
  Combiner combiner;
  const Terms& terms;
  const Freedoms& freedoms;
};

// Whether every order and precision gives one value: nothing rounds, or a NaN, an infinity or a
// zero decides it.
bool is_order_free(const Chain& chain);

// Holds `actual` to the rigorous rounding bound around the exact result. It is `legal` only where
// a wide accumulator gives it in any order.
Ruling rule_by_bound(const Chain& chain, const Scalar& actual);

}  // namespace optruth::legal
