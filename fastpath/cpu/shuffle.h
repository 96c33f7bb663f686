// Moves whose result is a list of short records, each made from its source in the same way: narrow
// slices, broadcasts and reversals, and small padded planes. The pattern is worked out once, as
// byte shuffles that each write up to a vector.
#pragma once

#include <array>

#include "fastpath/common/moves.h"
#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {

// Offsets and strides are in elements, kTo's in the result and kFrom's in input 0.
struct Records {
  static constexpr std::int64_t kMostBytes = 1 << 10;

  fast::Loop list;  // The records lie end to end in the result.
  // The elements of the first record that come from input 0. Any other is the scalar input 1.
  fast::Loops kept;
  fast::Offsets first;
};

// Null where shuffles would not beat moving each run of a record by itself.
KernelPointer make_shuffle_kernel(DType dtype, const Records& records);

// It reads and writes kBytes, of which later shuffles may overwrite the last.
struct Shuffle {
  static constexpr std::int64_t kBytes = 16;
  static constexpr std::int8_t kPadding = INT8_MIN;

  std::array<std::int8_t, kBytes>
      picks;  // For each byte that is written, which it is of those read.
  std::int64_t to;
  std::int64_t from;
};

// The shuffles, `count` times. Strides are in bytes.
struct Shuffling {
  static constexpr std::size_t kMostInRegisters = 4;

  std::byte* to;
  std::int64_t to_stride;
  const std::byte* from;
  std::int64_t from_stride;
  std::int64_t count;
  std::span<const Shuffle> shuffles;
  const std::byte* padding;  // A vector of it.
};

using ShuffleLoop = void (*)(const Shuffling& work);
// Null where this processor has none.
ShuffleLoop shuffle_loop(std::size_t shuffles);

}  // namespace optruth::cpu
