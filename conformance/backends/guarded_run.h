// Runs a CPU fast path into guarded buffers that are aligned to the element alone.
#pragma once

#include "interpreter/tensor/tensor.h"
#include "optruth/ops.h"
#include "spec/types/limits.h"

namespace optruth {

struct PlanOptions;

Tensors run_guarded(const Op& op, const Tensors& inputs, const PlanOptions& options,
                    const Limits& limits = {}, int threads = 0);

}  // namespace optruth
