#pragma once

#include <string>
#include <vector>

#include "conformance/format/case.h"

namespace optruth::bench {

struct Workload {
  std::string name;
  Op op;
  std::vector<LazyTensor> inputs;
  bool in_place = false;
};

// Those that the comparison with the peers does not have.
std::vector<Workload> kernel_workloads();
std::vector<Workload> tiny_workloads();
// With n times the work.
std::vector<Workload> growing_workloads(std::int64_t n);
std::vector<Workload> interpreter_workloads();

}  // namespace optruth::bench
