#include "fastpath/cuda/runtime.h"

#include <utility>

#include "spec/types/errors.h"

namespace optruth::cuda {

void check(cudaError_t status, std::string_view action) {
  if (status != cudaSuccess)
    fail(ErrorKind::device, "CUDA cannot {}: {}", action, cudaGetErrorString(status));
}

Queue::Queue(Stream on) : stream(on) {
  int device = 0;
  check(cudaGetDevice(&device), "find a device");
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device),
        "query the device");
}

void Queue::fill(void* to, int byte, std::size_t bytes) const {
  if (bytes > 0) check(cudaMemsetAsync(to, byte, bytes, stream), "fill memory");
}

void Queue::copy(void* to, const void* from, std::size_t bytes) const {
  if (bytes > 0 && to != from)
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream), "copy memory");
}

void Queue::read_back(void* to_host, const void* from, std::size_t bytes) const {
  cudaStreamCaptureStatus capture{};
  check(cudaStreamIsCapturing(stream, &capture), "query the stream");
  require(capture == cudaStreamCaptureStatusNone, {},
          "checking indices or counting a mask waits for the stream, so a graph cannot capture it");
  check(cudaMemcpyAsync(to_host, from, bytes, cudaMemcpyDeviceToHost, stream), "read memory");
  check(cudaStreamSynchronize(stream), "finish the stream's work");
}

PoolMemory::PoolMemory(std::size_t bytes, Stream stream) : size_(bytes), stream_(stream) {
  if (bytes > 0) check(cudaMallocAsync(&data_, bytes, stream), "allocate memory");
}

void PoolMemory::release() {
  if (data_ != nullptr) check(cudaFreeAsync(std::exchange(data_, nullptr), stream_), "free memory");
}

// Memory is left here only when another error is on its way, which is the one to report.
PoolMemory::~PoolMemory() {
  if (data_ != nullptr) static_cast<void>(cudaFreeAsync(data_, stream_));
}

}  // namespace optruth::cuda
