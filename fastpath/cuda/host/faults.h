// On a GPU, a kernel that touches an illegal address does not end the process. Every later call of
// that process fails instead.
#pragma once

#include <functional>

namespace optruth::emulated {

// Runs the work, unless there has been a fault. A fault of its own ends it.
void run_until_fault(const std::function<void()>& work);

bool has_faulted();

}  // namespace optruth::emulated
