// Stands in for the CUDA runtime, so that the kernels and their launch logic run on the CPU as they
// are. Device memory is host memory. A stream holds its work back until it is waited for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "fastpath/cuda/host/device_functions.h"
#include "fastpath/cuda/host/faults.h"
#include "fastpath/cuda/host/grid.h"

// A stream, and also a graph: work to be done in order.
struct CUstream_st {
  std::vector<std::function<void()>> work;
  CUstream_st* capture = nullptr;
  std::uint64_t launches = 0;  // It seeds the order of each one's threads.

  void push(std::function<void()> step) {
    (capture != nullptr ? capture : this)->work.push_back(std::move(step));
  }
};

// In a namespace, since one program links the real runtime too.
namespace optruth::emulated {

using cudaStream_t = CUstream_st*;
using cudaGraph_t = CUstream_st*;
using cudaGraphExec_t = CUstream_st*;

enum cudaError_t : std::uint8_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorStreamCaptureUnsupported,
  cudaErrorIllegalAddress
};
enum cudaMemcpyKind : std::uint8_t {
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice
};
enum cudaDeviceAttr : std::uint8_t { cudaDevAttrMultiProcessorCount };
enum cudaStreamCaptureMode : std::uint8_t { cudaStreamCaptureModeThreadLocal };
enum cudaStreamCaptureStatus : std::uint8_t {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive
};

enum cudaMemAllocationType : std::uint8_t { cudaMemAllocationTypePinned };
enum cudaMemLocationType : std::uint8_t { cudaMemLocationTypeDevice };
enum cudaMemPoolAttr : std::uint8_t { cudaMemPoolAttrReleaseThreshold };

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

struct cudaMemPoolProps {
  cudaMemAllocationType allocType;
  cudaMemLocation location;
};

using cudaMemPool_t = const cudaMemPoolProps*;

struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  cudaStream_t stream;
};

const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* device);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);

cudaError_t cudaMalloc(void** memory, std::size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t stream);
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value);
cudaError_t cudaMallocFromPoolAsync(void** memory, std::size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream);
cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream);
cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);

cudaError_t cudaStreamCreate(cudaStream_t* stream);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph);
cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable);

template <class Parameter>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameter),
                               const Parameter& parameter) {
  const unsigned blocks = config->gridDim.x;
  const unsigned threads = config->blockDim.x;
  if (has_faulted()) return cudaErrorIllegalAddress;
  if (blocks == 0 || blocks > INT32_MAX || threads == 0 || threads > 1024)
    return cudaErrorInvalidValue;
  config->stream->push([=, seed = ++config->stream->launches] {
    run_grid(blocks, threads, seed, [&] { kernel(parameter); });
  });
  return cudaSuccess;
}

}  // namespace optruth::emulated

using namespace optruth::emulated;
