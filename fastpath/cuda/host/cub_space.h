#pragma once

#include <cuda_runtime.h>

#define CUB_NS_QUALIFIER ::optruth::emulated::cub

namespace optruth::emulated::cub {

// CUB's convention: without space, say how much is needed. With it, the space is overwritten.
inline cudaError_t with_space(void* space, std::size_t& bytes, std::size_t items,
                              cudaStream_t stream, std::function<void()> work) {
  if (const cudaError_t stale = cudaGetLastError(); stale != cudaSuccess) return stale;
  const std::size_t needed = 1000 + items;
  if (space == nullptr) {
    bytes = needed;
    return cudaSuccess;
  }
  if (bytes < needed) return cudaErrorInvalidValue;
  stream->push(std::move(work));
  return cudaMemsetAsync(space, 0xCB, bytes, stream);
}

}  // namespace optruth::emulated::cub
