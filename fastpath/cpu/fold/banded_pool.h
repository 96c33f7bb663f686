#pragma once

#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {

// For small windows over the last two axes of dense planes, as in NCHW. Null for any other.
KernelPointer make_banded_pool(const ReduceWindow& op, const Problem& problem);

}  // namespace optruth::cpu
