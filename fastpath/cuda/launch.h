// A GPU kernel is a struct of its parameters with a call operator. These launch it.
#pragma once

#include <algorithm>
#include <type_traits>

#include "fastpath/cuda/runtime.h"
#include "fastpath/cuda/tuning.h"

namespace optruth::cuda {

__host__ __device__ constexpr std::int64_t divide_up(std::int64_t n, std::int64_t d) {
  return (n + d - 1) / d;
}

// Unlike std::min and std::max these take values, so device code can pass them a constant.
__host__ __device__ constexpr std::int64_t least(std::int64_t a, std::int64_t b) {
  return a < b ? a : b;
}
__host__ __device__ constexpr std::int64_t most(std::int64_t a, std::int64_t b) {
  return a > b ? a : b;
}

// Calls body(i) for this thread's share of the i below `count`.
template <class Body>
__device__ void for_own(std::int64_t count, const Body& body) {
  const std::int64_t stride = std::int64_t{gridDim.x} * kThreads;
  for (std::int64_t i = std::int64_t{blockIdx.x} * kThreads + threadIdx.x; i < count; i += stride)
    body(i);
}

// As a grid constant, the parameter's tables are indexed where they lie, not copied to each thread.
// Asking for two resident blocks allows 128 registers; left to itself, ptxas spills to save a few.
template <class Body>
__global__ void __launch_bounds__(kThreads, 2) run_blocks(const __grid_constant__ Body body) {
  body();
}

// Runs body() on every thread of exactly so many blocks.
template <class Body>
void launch_all(const Queue& queue, std::int64_t blocks, const Body& body) {
  static_assert(std::is_trivially_copyable_v<Body> && sizeof(Body) <= kMostParameterBytes);
  if (blocks == 0) return;
  cudaLaunchConfig_t config{};
  config.gridDim = {static_cast<unsigned>(blocks)};
  config.blockDim = {kThreads};
  config.stream = queue.stream;
  check(cudaLaunchKernelEx(&config, run_blocks<Body>, body), "launch a kernel");
}

// The same on at most so many, for a body whose blocks take turns until the work is done.
template <class Body>
void launch(const Queue& queue, std::int64_t blocks, const Body& body) {
  const std::int64_t cap = least(kMostBlocks * queue.multiprocessors, most_blocks_of_a_launch());
  launch_all(queue, least(blocks, cap), body);
}

template <class Body>
struct ForEach {
  std::int64_t count;
  Body body;

  __device__ void operator()() const { for_own(count, body); }
};

// Runs body(i) for each i below `count`. Neighbours go to neighbouring threads.
template <class Body>
void launch_each(const Queue& queue, std::int64_t count, const Body& body) {
  launch(queue, divide_up(count, kThreads), ForEach<Body>{count, body});
}

}  // namespace optruth::cuda
