#pragma once

#include "interpreter/eval/evaluate.h"

namespace optruth {

// Inputs like those of a trained model: weights that keep values near 1, and indices in range. If
// the results would hold NaN, as after the root of a variance, the floats are all positive.
Tensors made_up_inputs(const Program& model, const Evaluation& how);

}  // namespace optruth
