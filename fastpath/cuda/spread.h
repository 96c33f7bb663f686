// From a thread's number to offsets in tensors. Everything is in 64 bits.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstdint>

#include "fastpath/common/loops.h"
#include "fastpath/cuda/tuning.h"

namespace optruth::cuda {

// Divides by multiplying, since a GPU has no instruction for it. Dividends are not negative.
__device__ inline std::int64_t quotient_by(std::int64_t n, std::uint64_t magic, int shift) {
  return static_cast<std::int64_t>((__umul64hi(n, magic) + n) >> shift);
}

class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(std::int64_t value);

  __host__ __device__ std::int64_t value() const { return value_; }
  __device__ std::int64_t quotient(std::int64_t n) const { return quotient_by(n, magic_, shift_); }
  // Returns the remainder, and leaves the quotient in `n`.
  __device__ std::int64_t take(std::int64_t& n) const {
    const std::int64_t whole = n;
    n = quotient(whole);
    return whole - n * value_;
  }

 private:
  template <int kCount>
  friend class Quotients;

  std::int64_t value_ = 1;
  std::uint64_t magic_ = 1;
  int shift_ = 0;
};

// Divisors in 9 bytes each, for the tables in a kernel's parameters.
template <int kCount>
class Quotients {
 public:
  void set(int i, std::int64_t value) {
    const Divisor divisor(value);
    magics_.at(i) = divisor.magic_;
    shifts_.at(i) = divisor.shift_;
  }
  __device__ std::int64_t operator()(int i, std::int64_t n) const {
    return quotient_by(n, magics_[i], shifts_[i]);
  }

 private:
  std::array<std::uint64_t, kCount> magics_{};
  std::array<std::uint8_t, kCount> shifts_{};
};

// The widest access that keeps aligned whatever it has been told of.
class Grain {
 public:
  Grain& operator|=(std::int64_t bytes) {
    bits_ |= static_cast<std::uint64_t>(bytes);
    return *this;
  }
  Grain operator|(std::int64_t bytes) const { return Grain(*this) |= bytes; }
  Grain operator|(const void* address) const {
    return *this | reinterpret_cast<std::intptr_t>(address);
  }
  Grain operator|(Grain other) const { return *this | other.bytes(); }

  std::int64_t bytes() const { return static_cast<std::int64_t>(bits_ & -bits_); }

 private:
  std::uint64_t bits_ = kPackBytes;
};

// Where the steps of nested loops lie in one tensor. A dense tensor takes no division.
// With q(0) the step's number and q(i + 1) = q(i) / size(i), loop i is at q(i) - size(i) q(i + 1).
// So the offset is a sum of multiples of the quotients, and the sizes need not be kept.
template <int kMostLoops>
class BasicSpread {
 public:
  BasicSpread() = default;
  // From the number of a step to `scale` times its offset.
  static BasicSpread of_steps(const fast::Loops& loops, std::size_t tensor, std::int64_t scale = 1);
  // From the number of a byte, among the elements in the loops' order, to its offset in bytes.
  static BasicSpread of_bytes(const fast::Loops& loops, std::size_t tensor,
                              std::int64_t element_bytes);

  __device__ std::int64_t operator()(std::int64_t number) const {
    std::uint64_t offset = number * factors_[0];
#pragma unroll 1
    for (int i = 0; i < divisions_; ++i) {
      number = quotients_(i, number);
      offset += number * factors_[i + 1];
    }
    return static_cast<std::int64_t>(offset);
  }

  // Of steps, what divides every offset; of bytes, how many stay together and aligned.
  Grain grain() const { return grain_; }

 private:
  BasicSpread(const fast::Loops& loops, bool of_bytes);

  int divisions_ = 0;
  Grain grain_;
  std::array<std::uint64_t, kMostLoops>
      factors_{};                        // They may wrap around, and their sum does not.
  Quotients<kMostLoops - 1> quotients_;  // Innermost first.
};

// An element's bytes may be one more loop.
using Spread = BasicSpread<kMaxRank + 1>;
using ShortSpread = BasicSpread<kShortLoops>;

// Numbers the units of bytes in some items of equal size, for threads to share out.
class Units {
 public:
  struct Place {
    std::int64_t item;
    std::int64_t byte;
  };

  // With `interleaved`, neighbouring threads take neighbouring items, not neighbouring bytes.
  Units(std::int64_t items, std::int64_t item_bytes, std::int64_t unit, bool interleaved = false)
      : inner_(interleaved ? items : item_bytes / unit),
        count_(items * (item_bytes / unit)),
        unit_(unit),
        interleaved_(interleaved) {}

  __host__ __device__ std::int64_t count() const { return count_; }
  std::int64_t unit() const { return unit_; }
  __device__ Place operator[](std::int64_t number) const {
    const std::int64_t inner = inner_.take(number);
    return interleaved_ ? Place{inner, number * unit_} : Place{number, inner * unit_};
  }

 private:
  Divisor inner_;
  std::int64_t count_;
  std::int64_t unit_;
  bool interleaved_;
};

}  // namespace optruth::cuda
