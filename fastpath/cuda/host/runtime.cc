#include <cuda_runtime.h>

#include <array>
#include <cstring>
#include <memory>
#include <new>

namespace optruth::emulated {
namespace {

constexpr std::align_val_t kAlignment{256};
constexpr std::size_t kDeviceBytes = std::size_t{1} << 38;

thread_local cudaError_t last_error = cudaSuccess;

}  // namespace

const char* cudaGetErrorString(cudaError_t error) {
  constexpr std::array kMessages = {"no error", "invalid argument", "out of memory",
                                    "operation not permitted when stream is capturing",
                                    "an illegal memory access was encountered"};
  return kMessages.at(error);
}

cudaError_t cudaPeekAtLastError() { return has_faulted() ? cudaErrorIllegalAddress : last_error; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  last_error = cudaSuccess;
  return error;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

// One multiprocessor, so that blocks take several turns on tensors of a modest size.
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr /*attribute*/, int /*device*/) {
  *value = 1;
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  if (has_faulted()) return cudaErrorIllegalAddress;
  *memory = bytes <= kDeviceBytes ? ::operator new(bytes, kAlignment, std::nothrow) : nullptr;
  return *memory != nullptr ? cudaSuccess : (last_error = cudaErrorMemoryAllocation);
}

cudaError_t cudaFree(void* memory) {
  ::operator delete(memory, kAlignment);
  return cudaSuccess;
}

cudaError_t cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t /*stream*/) {
  return cudaMalloc(memory, bytes);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* /*properties*/) {
  static constexpr cudaMemPoolProps kPool{};
  *pool = &kPool;
  return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr /*attribute*/,
                                    void* /*value*/) {
  return pool == nullptr ? cudaErrorInvalidValue : cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void** memory, std::size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t /*stream*/) {
  return pool == nullptr ? cudaErrorInvalidValue : cudaMalloc(memory, bytes);
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  // The step owns it, so it goes once the step has been run or dropped.
  stream->push([owned = std::shared_ptr<void>(memory, cudaFree)] {});
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t stream) {
  stream->push([=] { std::memset(to, byte, bytes); });
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind /*kind*/,
                            cudaStream_t stream) {
  if (bytes > 0) stream->push([=] { std::memcpy(to, from, bytes); });
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  if (has_faulted()) return cudaErrorIllegalAddress;
  *stream = new CUstream_st;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  if (stream->capture != nullptr) return cudaErrorStreamCaptureUnsupported;
  for (const auto& step : std::exchange(stream->work, {})) run_until_fault(step);
  return has_faulted() ? cudaErrorIllegalAddress : cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  *status =
      stream->capture != nullptr ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
  return cudaStreamCreate(&stream->capture);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  *graph = std::exchange(stream->capture, nullptr);
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph) {
  *executable = new CUstream_st(*graph);
  return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  for (const auto& step : executable->work) stream->push(step);
  return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return cudaStreamDestroy(graph); }

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return cudaStreamDestroy(executable);
}

}  // namespace optruth::emulated
