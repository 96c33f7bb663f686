// One update, applied atomically.
#pragma once

#include <bit>

#include "fastpath/cuda/folds.h"

namespace optruth::cuda {

// CUDA's atomics take `long long` where the fixed-width types are `long`.
template <std::size_t kBytes>
using AtomicBits =
    std::conditional_t<kBytes == 2, unsigned short,
                       std::conditional_t<kBytes == 4, unsigned, unsigned long long>>;

// It compares bits, not values, so a NaN ends the loop like any other.
template <Combiner kCombiner, class Element, class Stored = typename Element::Stored>
__device__ void combine_by_swap(Stored* at, Stored update) {
  using Bits = AtomicBits<sizeof(Stored)>;
  auto* const bits = reinterpret_cast<Bits*>(at);
  for (Bits seen = *static_cast<volatile Bits*>(bits);;) {
    const Stored result = fast::combine<kCombiner>(Element(), std::bit_cast<Stored>(seen), update);
    const auto wanted = std::bit_cast<Bits>(result);
    if (wanted == seen) return;
    const Bits found = atomicCAS(bits, seen, wanted);
    if (found == seen) return;
    seen = found;
  }
}

// The hardware's f32 add on global memory flushes subnormals. From this size on, an update is too
// large to feel a subnormal, or to leave one.
__device__ inline bool survives_flushing(float update) { return !(std::abs(update) < 0x1p-101F); }

template <class T>
__device__ void combine_integer(Combiner combiner, T* at, T update) {
  using Bits = AtomicBits<sizeof(T)>;
  using Ordered = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Bits>, Bits>;
  auto* const bits = reinterpret_cast<Bits*>(at);
  if (combiner == Combiner::add) atomicAdd(bits, static_cast<Bits>(update));
  if (combiner == Combiner::bit_and) atomicAnd(bits, static_cast<Bits>(update));
  if (combiner == Combiner::bit_or) atomicOr(bits, static_cast<Bits>(update));
  if (combiner == Combiner::bit_xor) atomicXor(bits, static_cast<Bits>(update));
  if (combiner == Combiner::maximum) atomicMax(reinterpret_cast<Ordered*>(at), Ordered{update});
  if (combiner == Combiner::minimum) atomicMin(reinterpret_cast<Ordered*>(at), Ordered{update});
}

// On global memory. The combiner is one for which suits_atomics() holds, but never subtract.
template <class Element, class Stored = typename Element::Stored>
__device__ void combine_atomically(Combiner combiner, Stored* at, Stored update) {
  if constexpr (std::is_integral_v<fast::ValueOf<Element>>) {
    combine_integer(combiner, at, update);
  } else if (combiner == Combiner::maximum) {
    combine_by_swap<Combiner::maximum, Element>(at, update);
  } else if (combiner == Combiner::minimum) {
    combine_by_swap<Combiner::minimum, Element>(at, update);
  } else if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    atomicAdd(reinterpret_cast<__nv_bfloat16*>(at), __ushort_as_bfloat16(update));
  } else if constexpr (std::is_same_v<Element, fast::Float16>) {
    atomicAdd(reinterpret_cast<__half*>(at), __ushort_as_half(update));
  } else if (std::is_same_v<Stored, double> || survives_flushing(update)) {
    atomicAdd(at, update);
  } else {
    combine_by_swap<Combiner::add, Element>(at, update);
  }
}

// These add an aligned pack to global memory. From sm_90 on that is one instruction.
template <class Element>
__device__ void add_atomically(float* at, const Pack<float, 4>& pack) {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
  bool has_zero = false;
  bool has_tiny = false;
#pragma unroll
  for (const float update : pack.at) {
    has_zero |= update == 0;
    has_tiny |= update != 0 && !survives_flushing(update);
  }
  const float4 updates{pack.at[0], pack.at[1], pack.at[2], pack.at[3]};
  if (!has_zero && !has_tiny) {
    atomicAdd(reinterpret_cast<float4*>(at), updates);
    return;
  }
  // Zeros are common, as in the gradient of a ReLU. A subnormal that one flushed is put back.
  if (!has_tiny) {
    const auto old =
        std::bit_cast<Pack<float, 4>>(atomicAdd(reinterpret_cast<float4*>(at), updates));
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (pack.at[i] == 0 && old.at[i] != 0 && std::abs(old.at[i]) < 0x1p-126F)
        combine_by_swap<Combiner::add, Element>(at + i, old.at[i]);
    }
    return;
  }
#endif
#pragma unroll
  for (int i = 0; i < 4; ++i) combine_atomically<Element>(Combiner::add, at + i, pack.at[i]);
}

template <class Element>
__device__ void add_atomically(std::uint16_t* at, const Pack<std::uint16_t, 2>& pair) {
  const auto [low, high] = pair.at;
  if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    atomicAdd(reinterpret_cast<__nv_bfloat162*>(at),
              __halves2bfloat162(__ushort_as_bfloat16(low), __ushort_as_bfloat16(high)));
  } else {
    atomicAdd(reinterpret_cast<__half2*>(at),
              __halves2half2(__ushort_as_half(low), __ushort_as_half(high)));
  }
}

template <class Element>
__device__ void add_atomically(std::uint16_t* at, const Pack<std::uint16_t, 8>& pack) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  const std::size_t address = __cvta_generic_to_global(at);
  const auto pairs = std::bit_cast<Pack<std::uint32_t, 4>>(pack);
  if constexpr (std::is_same_v<Element, fast::BFloat16>) {
    asm volatile("red.global.add.noftz.v4.bf16x2 [%0], {%1, %2, %3, %4};" ::"l"(address),
                 "r"(pairs.at[0]), "r"(pairs.at[1]), "r"(pairs.at[2]), "r"(pairs.at[3])
                 : "memory");
  } else {
    asm volatile("red.global.add.noftz.v4.f16x2 [%0], {%1, %2, %3, %4};" ::"l"(address),
                 "r"(pairs.at[0]), "r"(pairs.at[1]), "r"(pairs.at[2]), "r"(pairs.at[3])
                 : "memory");
  }
#else
#pragma unroll
  for (int i = 0; i < 8; i += 2)
    add_atomically<Element>(at + i, Pack<std::uint16_t, 2>{pack.at[i], pack.at[i + 1]});
#endif
}

// The hardware adds 16-bit floats only in pairs, and a single one by a loop of swaps. Adding -0 to
// the neighbour keeps its bits, unless it is a NaN: then this returns false. One that turns into a
// NaN meanwhile does so by an update, which may leave any NaN.
template <class Element>
__device__ bool add_in_a_pair(std::uint16_t* at, std::uint16_t update) {
  constexpr std::uint16_t kMinusZero = 0x8000;
  constexpr int kInfinity = Element::kInfinity;
  const bool is_high = (reinterpret_cast<std::uintptr_t>(at) & 2) != 0;
  if ((at[is_high ? -1 : 1] & 0x7FFF) > kInfinity) return false;
  add_atomically<Element>(
      is_high ? at - 1 : at,
      Pack<std::uint16_t, 2>{is_high ? kMinusZero : update, is_high ? update : kMinusZero});
  return true;
}

}  // namespace optruth::cuda
