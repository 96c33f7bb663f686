// The two device-wide algorithms that come from CUB. Each needs some space, which it tells of
// first.
#pragma once

#include "fastpath/cuda/runtime.h"

namespace optruth::cuda {

// Keys of 32 bits where those are enough, since the sort is bound by its bytes.
struct Keyed {
  void* keys;
  std::uint32_t* positions;
  int key_bits;

  static std::size_t key_bytes(int bits) { return bits > 32 ? 8 : 4; }

  __device__ std::int64_t key(std::int64_t i) const {
    return key_bits > 32 ? static_cast<const std::uint64_t*>(keys)[i]
                         : static_cast<const std::uint32_t*>(keys)[i];
  }
  __device__ void set(std::int64_t i, std::int64_t value, std::uint32_t position) const {
    positions[i] = position;
    if (key_bits > 32) {
      static_cast<std::uint64_t*>(keys)[i] = value;
    } else {
      static_cast<std::uint32_t*>(keys)[i] = value;
    }
  }
};

std::size_t sort_space_bytes(int count, int key_bits);

// A stable radix sort, on just the bits that the keys have. Returns whichever of the two lists ends
// up sorted.
Keyed sort_by_key(Keyed list, Keyed spare, int count, std::span<std::byte> space, Stream stream);

std::size_t scan_space_bytes(std::int64_t count);

// Replaces each value with the sum up to and including it.
void scan_in_place(std::int64_t* values, std::int64_t count, std::span<std::byte> space,
                   Stream stream);

}  // namespace optruth::cuda
