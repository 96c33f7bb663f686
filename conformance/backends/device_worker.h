// The CUDA kernels run in a process of their own. After an illegal address every CUDA call of a
// process fails, so only a new process keeps one fault from costing all the later cases.
#pragma once

#include "conformance/backends/backend.h"
#include "conformance/backends/child_process.h"
#include "conformance/backends/cuda/device_run.h"

namespace optruth {

// The subcommand that serves a worker, which --help does not list.
inline constexpr std::string_view kWorkerCommand = "device-worker";

// For `cuda` or `cuda-host`. Throws StartFailure if this build lacks it.
Device device_named(std::string_view name);

class DeviceWorker {
 public:
  // Throws StartFailure if there is no such device.
  explicit DeviceWorker(BackendOptions options);
  DeviceWorker(const DeviceWorker&) = delete;
  DeviceWorker& operator=(const DeviceWorker&) = delete;
  ~DeviceWorker();

  // As Device::run_each_way, but it throws FailedOp.
  std::vector<Tensors> run_each_way(const Op& op, const Tensors& inputs, Semantics semantics,
                                    const Limits& limits);

 private:
  void start();
  void stop();

  BackendOptions options_;
  std::unique_ptr<ChildProcess> child_;
  std::int64_t last_id_ = 0;
};

// Answers a DeviceWorker on standard input and output, and returns the exit status.
int serve_device(std::string_view name);

}  // namespace optruth
