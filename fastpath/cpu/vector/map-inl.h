// The loop of a pointwise function, which the compiler vectorizes. Highway compiles this once for
// each target.

#if defined(OPTRUTH_MAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPTRUTH_MAP_INL_H
#undef OPTRUTH_MAP_INL_H
#else
#define OPTRUTH_MAP_INL_H
#endif

#include <hwy/highway.h>

#include "fastpath/cpu/pointwise_kernel.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {

// Sets element i of the chunk's output to compute(i).
template <class Out, class Compute>
HWY_INLINE void map(const Chunk& chunk, const Compute& compute) {
  auto* const out = reinterpret_cast<Out*>(chunk.out);
  const std::int64_t count = chunk.count;
#pragma GCC ivdep
#pragma GCC unroll 2
  for (std::int64_t i = 0; i < count; ++i) out[i] = compute(i);
}

template <class In>
HWY_INLINE const In* input(const Chunk& chunk, std::size_t i) {
  return reinterpret_cast<const In*>(chunk.in[i]);
}

}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
