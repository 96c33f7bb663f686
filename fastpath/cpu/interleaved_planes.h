#pragma once

#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {

// For a pool whose last axis has too few like windows to fill vector lanes, but whose leading axes
// are independent planes, as in NCHW. It transposes some planes at a time, so that they become the
// last axis. Null where that does not suit.
KernelPointer make_interleaved_planes(const SelectAndScatter& op, const Problem& problem);

}  // namespace optruth::cpu
