// The usual select_and_scatter: it sums into the first maximum of small windows on one or two axes.
#pragma once

#include "fastpath/common/pool_axes.h"
#include "fastpath/cuda/kernel.h"

namespace optruth::cuda {

// Null for any other.
KernelPointer make_max_pool_gradient_kernel(const SelectAndScatter& op, const Problem& problem,
                                            std::vector<fast::PoolAxis> axes);

}  // namespace optruth::cuda
