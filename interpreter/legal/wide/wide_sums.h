// Folds and contractions on doubles. With noise, they err as a plain evaluation may.
#pragma once

#include "interpreter/eval/observer.h"
#include "interpreter/legal/products/product_model.h"
#include "interpreter/legal/wide/noise.h"

namespace optruth::legal {

struct WideFold {
  Combiner combiner;  // It adds, subtracts, multiplies or replaces.
  std::size_t operand;
  DType accumulator;
};

// The call's floats are doubles. `noise` is null for the exact result.
Tensor fold_widely(const AnyOp& op, const Invocation& call, const WideFold& fold,
                   const Freedoms& freedoms, const Noise* noise);
Tensor contract_widely(const AnyOp& op, Invocation call, const ProductModel& model,
                       const Freedoms& freedoms, const Noise* noise);

}  // namespace optruth::legal
