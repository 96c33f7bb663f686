// What one thread loads or stores at once.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "fastpath/cuda/tuning.h"

namespace optruth::cuda {

// Several elements are aligned to their joint size, so that they move in one instruction.
template <class T, int kCount>
struct alignas(kCount == 1                       ? alignof(T)
               : kCount * sizeof(T) < kPackBytes ? kCount * sizeof(T)
                                                 : kPackBytes) Pack {
  T at[kCount];
};

// A pack as it is loaded. The compiler would take 16-bit elements apart as soon as it had asked for
// them, and so wait for each load before it started the next.
template <class Values>
using InWords = std::conditional_t<alignof(Values) == sizeof(Values) && sizeof(Values) % 4 == 0,
                                   Pack<std::uint32_t, (sizeof(Values) + 3) / 4>, Values>;

template <class T>
inline constexpr int kFullPack = kPackBytes / sizeof(T);

template <class T>
__device__ const T& as(const std::byte* address) {
  return *reinterpret_cast<const T*>(address);
}
template <class T>
__device__ T& as(std::byte* address) {
  return *reinterpret_cast<T*>(address);
}

// Stores the first `count` elements; in one instruction if that is all of them and `is_aligned`.
template <class T, int kCount>
__device__ void store_pack(T* to, const Pack<T, kCount>& pack, std::int64_t count,
                           bool is_aligned) {
  if (is_aligned && count >= kCount) {
    *reinterpret_cast<Pack<T, kCount>*>(to) = pack;
    return;
  }
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    if (i < count) to[i] = pack.at[i];
  }
}

// Calls visit(std::type_identity<Word>()) with the unsigned type of 1, 2, 4 or 8 bytes.
template <class Visit>
auto with_word(std::int64_t bytes, const Visit& visit) {
  if (bytes == 1) return visit(std::type_identity<std::uint8_t>());
  if (bytes == 2) return visit(std::type_identity<std::uint16_t>());
  if (bytes == 4) return visit(std::type_identity<std::uint32_t>());
  return visit(std::type_identity<std::uint64_t>());
}

// The same, or with a type of 16 bytes.
template <class Visit>
void with_unit(std::int64_t bytes, const Visit& visit) {
  if (bytes == kPackBytes) return visit(std::type_identity<Pack<std::uint32_t, 4>>());
  with_word(bytes, visit);
}

__device__ inline std::uint64_t read_word(const std::byte* words, int bytes, std::int64_t i) {
  if (bytes == 4) return as<std::uint32_t>(words + 4 * i);
  if (bytes == 8) return as<std::uint64_t>(words + 8 * i);
  return bytes == 1 ? as<std::uint8_t>(words + i) : as<std::uint16_t>(words + 2 * i);
}

}  // namespace optruth::cuda
