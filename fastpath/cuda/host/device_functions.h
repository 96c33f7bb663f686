// CUDA's keywords and the built-in functions that the kernels call. Threads take turns, so an
// atomic is a plain update.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "fastpath/cuda/host/grid.h"

#define __host__
#define __device__
#define __global__
#define __launch_bounds__(...)
#define __grid_constant__
#define __shared__ static thread_local

namespace optruth::emulated {

struct alignas(16) float4 {
  float x, y, z, w;
};

inline void __syncthreads() { wait_for_block(); }

inline int __syncthreads_or(int vote) {
  thread_local bool any = false;
  any = any || vote != 0;
  wait_for_block();
  const bool result = any;
  wait_for_block();
  any = false;
  wait_for_block();
  return result ? 1 : 0;
}

// Here the whole block must call it, not just the warp.
inline unsigned __ballot_sync(unsigned /*lanes*/, bool vote) {
  thread_local std::array<bool, 1024> votes;
  votes[threadIdx.x] = vote;
  wait_for_block();
  unsigned bits = 0;
  for (unsigned lane = 0; lane < 32; ++lane)
    bits |= (votes[threadIdx.x / 32 * 32 + lane] ? 1U : 0U) << lane;
  wait_for_block();
  return bits;
}

inline int __popc(unsigned bits) { return std::popcount(bits); }

inline std::uint32_t __umulhi(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::uint32_t>(std::uint64_t{a} * b >> 32);
}

inline std::uint64_t __umul64hi(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
}

template <class T>
T atomicAdd(T* at, T value) {
  return std::exchange(*at, *at + value);
}

// The kernels keep this one for shared memory, where f32 has subnormals.
template <class T>
T atomicAdd_block(T* at, T value) {
  return std::exchange(*at, *at + value);
}

// On global memory the hardware flushes them.
inline float atomicAdd(float* at, float value) {
  const auto flushed = [](float x) {
    return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x;
  };
  return std::exchange(*at, flushed(flushed(*at) + flushed(value)));
}

inline float4 atomicAdd(float4* at, float4 value) {
  return {atomicAdd(&at->x, value.x), atomicAdd(&at->y, value.y), atomicAdd(&at->z, value.z),
          atomicAdd(&at->w, value.w)};
}

template <class T>
T atomicAnd(T* at, T value) {
  return std::exchange(*at, *at & value);
}

template <class T>
T atomicOr(T* at, T value) {
  return std::exchange(*at, *at | value);
}

template <class T>
T atomicXor(T* at, T value) {
  return std::exchange(*at, *at ^ value);
}

template <class T>
T atomicMax(T* at, T value) {
  return std::exchange(*at, T{std::max(*at, value)});
}

template <class T>
T atomicMin(T* at, T value) {
  return std::exchange(*at, T{std::min(*at, value)});
}

// Other threads may get in first, so that the loops around it do go round.
template <class T>
T atomicCAS(T* at, T expected, T value) {
  maybe_give_way();
  return std::exchange(*at, *at == expected ? value : T{*at});
}

}  // namespace optruth::emulated
