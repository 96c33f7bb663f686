// The kernel of every op that works element by element. Its inputs have rank 0, or the rank of the
// result, and repeat along their axes of extent 1. The result is made a chunk at a time. An input
// that repeats or has strides is first spread out on the stack, so each op needs one dense loop.
#pragma once

#include <array>
#include <functional>

#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {

// The most elements in a chunk, unless all the inputs are dense.
inline constexpr std::int64_t kChunk = 2048;

struct Chunk {
  std::byte* out;
  std::array<const std::byte*, 3> in;
  std::int64_t count;
};

KernelPointer make_pointwise_kernel(std::string_view name, const Problem& problem,
                                    std::function<void(const Chunk&)> compute);

}  // namespace optruth::cpu
