#include "conformance/backends/cuda/session.h"

#include <exception>

namespace optruth::cuda {

Session::Session() {
  // While one small allocation lasts, the driver need not map memory anew for each case.
  static void* anchor = nullptr;
  static const cudaError_t anchored = cudaMalloc(&anchor, 1);
  check(anchored, "allocate memory");
  check(cudaStreamCreate(&stream_), "create a stream");
}

// A failure here repeats one that wait() has reported.
Session::~Session() {
  static_cast<void>(cudaStreamDestroy(stream_));
  for (void* memory : memory_) static_cast<void>(cudaFree(memory));
}

std::byte* Session::allocate(std::size_t bytes) {
  check(cudaMalloc(&memory_.emplace_back(), bytes), "allocate memory");
  return static_cast<std::byte*>(memory_.back());
}

void Session::upload(std::byte* to, std::span<const std::byte> from) const {
  if (from.empty()) return;
  check(cudaMemcpyAsync(to, from.data(), from.size(), cudaMemcpyHostToDevice, stream_), "upload");
}

void Session::download(std::span<std::byte> to, const std::byte* from) const {
  if (to.empty()) return;
  check(cudaMemcpyAsync(to.data(), from, to.size(), cudaMemcpyDeviceToHost, stream_), "download");
}

void Session::wait() const { check(cudaStreamSynchronize(stream_), "finish the stream's work"); }

void Session::replay(const std::function<void()>& queue, int times) const {
  check(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeThreadLocal), "begin a capture");
  std::exception_ptr failure;
  try {
    queue();
  } catch (const Error&) {
    failure = std::current_exception();
  }
  cudaGraph_t graph = nullptr;
  cudaError_t status = cudaStreamEndCapture(stream_, &graph);
  cudaGraphExec_t executable = nullptr;
  if (status == cudaSuccess) {
    if (!failure) status = cudaGraphInstantiate(&executable, graph);
    check(cudaGraphDestroy(graph), "destroy a graph");
  }
  if (failure) std::rethrow_exception(failure);
  check(status, "capture a graph");
  for (int i = 0; i < times; ++i) check(cudaGraphLaunch(executable, stream_), "launch a graph");
  wait();
  check(cudaGraphExecDestroy(executable), "destroy a graph");
}

}  // namespace optruth::cuda
