#include "fastpath/cuda/runtime.h"

#include <map>
#include <mutex>
#include <utility>

#include "fastpath/cuda/tuning.h"
#include "spec/types/errors.h"

namespace optruth::cuda {
namespace {

int current_device() {
  int device = 0;
  check(cudaGetDevice(&device), "find a device");
  return device;
}

bool is_capturing(Stream stream) {
  cudaStreamCaptureStatus capture{};
  check(cudaStreamIsCapturing(stream, &capture), "query the stream");
  return capture != cudaStreamCaptureStatusNone;
}

// The default pool hands its memory back to the driver at each synchronization, and its settings
// are the caller's.
cudaMemPool_t own_pool() {
  static std::mutex mutex;
  static std::map<int, cudaMemPool_t> pools;
  const std::lock_guard lock(mutex);
  const int device = current_device();
  if (const auto found = pools.find(device); found != pools.end()) return found->second;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, device};
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "create a memory pool");
  std::uint64_t kept = kKeptPoolBytes;
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept), "set up a pool");
  return pools[device] = pool;
}

}  // namespace

void check(cudaError_t status, std::string_view action) {
  if (status != cudaSuccess)
    fail(ErrorKind::device, "CUDA cannot {}: {}", action, cudaGetErrorString(status));
}

Queue::Queue(Stream on) : stream(on) {
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, current_device()),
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
  require(!is_capturing(stream), {},
          "checking indices or counting a mask waits for the stream, so a graph cannot capture it");
  check(cudaMemcpyAsync(to_host, from, bytes, cudaMemcpyDeviceToHost, stream), "read memory");
  check(cudaStreamSynchronize(stream), "finish the stream's work");
}

PoolMemory::PoolMemory(std::size_t bytes, Stream stream) : size_(bytes), stream_(stream) {
  if (bytes == 0) return;
  // A graph owns the memory that it captures, and no pool may be made meanwhile.
  check(is_capturing(stream) ? cudaMallocAsync(&data_, bytes, stream)
                             : cudaMallocFromPoolAsync(&data_, bytes, own_pool(), stream),
        "allocate memory");
}

void PoolMemory::release() {
  if (data_ != nullptr) check(cudaFreeAsync(std::exchange(data_, nullptr), stream_), "free memory");
}

// Memory is left here only when another error is on its way, which is the one to report.
PoolMemory::~PoolMemory() {
  if (data_ != nullptr) static_cast<void>(cudaFreeAsync(data_, stream_));
}

}  // namespace optruth::cuda
