// How threads go over a scatter's updates when the order does not matter: as they lie in memory.
#pragma once

#include "fastpath/cuda/pack.h"
#include "fastpath/cuda/slices.h"

namespace optruth::cuda {

// A route's for_each<Unit>(updates, apply) calls apply(offset in the operand, unit) for this
// thread's share of the units that are in range. The offset is in bytes.
struct AnySlices {
  const std::byte* indices;
  Units units;
  SliceBytes bytes;
  Locator locator;

  std::int64_t blocks() const { return divide_up(units.count(), kThreads); }

  template <class Unit, class Apply>
  __device__ void for_each(const std::byte* updates, const Apply& apply) const {
    for_own(units.count(), [&](std::int64_t number) {
      const auto [slice, byte] = units[number];
      const std::int64_t target = locator.target(indices, slice);
      if (target < 0) return;
      apply(bytes.operand_offset(target, byte),
            as<Unit>(updates + bytes.windows_offset(slice, byte)));
    });
  }
};

// A thread loads several units and their indices together.
template <class Locate>
struct SingleIndexRoute {
  static constexpr int kUnits = 4;
  static constexpr std::int64_t kShare = kThreads * kUnits;

  std::uint32_t units;
  std::uint32_t unit_elements;
  Locate locate;

  std::int64_t blocks() const { return divide_up(units, kShare); }

  template <class Unit, class Apply>
  __device__ void for_each(const std::byte* updates, const Apply& apply) const {
    for (std::int64_t start = blockIdx.x * kShare; start < units; start += gridDim.x * kShare) {
      const auto first = static_cast<std::uint32_t>(start) + threadIdx.x;
      Unit values[kUnits];
      std::int64_t targets[kUnits];
#pragma unroll
      for (int i = 0; i < kUnits; ++i) {
        const std::uint32_t number = first + i * kThreads < units ? first + i * kThreads : 0;
        values[i] = reinterpret_cast<const Unit*>(updates)[number];
        targets[i] = locate.target(number * unit_elements);
      }
#pragma unroll
      for (int i = 0; i < kUnits; ++i) {
        if (targets[i] >= 0 && first + i * kThreads < units) apply(targets[i], values[i]);
      }
    }
  }
};

}  // namespace optruth::cuda
