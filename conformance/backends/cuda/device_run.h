// Runs a CUDA fast path on tensors of the host. This folder is compiled twice, like the kernels:
// for the GPU, and into the namespace cuda_host for the CPU.
#pragma once

#include "interpreter/tensor/tensor.h"
#include "optruth/ops.h"
#include "spec/types/limits.h"

namespace optruth {

struct PlanOptions;

struct Device {
  // Throws `device` if there is none.
  void (*require_present)();
  bool (*has_fast_path)(const Op& op);
  // One result for each way of running: on memory aligned to the element alone; and then aligned to
  // 256 bytes, in place and through a graph where the plan allows. Outputs start as junk between
  // guard bytes.
  std::vector<Tensors> (*run_each_way)(const Op& op, const Tensors& inputs,
                                       const PlanOptions& options, const Limits& limits);
};

namespace cuda {
Device device();
}

namespace cuda_host {
Device device();
}

}  // namespace optruth
