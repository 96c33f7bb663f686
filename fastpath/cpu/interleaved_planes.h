#pragma once

#include <functional>

#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {

// A pool whose last axis has too few like windows to fill vector lanes, but whose leading axes are
// independent planes, as in NCHW. Its last input is a scalar, and all its tensors are dense.
struct PlanarPool {
  std::string_view name;
  std::int64_t planes;
  std::vector<Dims> inputs;  // The extents of one plane of each.
  Dims output;
  // For the same pool with some planes as its last axis.
  std::function<KernelPointer(const Problem&)> make_interleaved;
};

// It transposes some planes at a time, so that they become the last axis. Null if there are too
// few, or they are too large.
KernelPointer make_interleaved_planes(const PlanarPool& pool, const Problem& problem);

}  // namespace optruth::cpu
