// From a thread's number to offsets in tensors. Everything is in 64 bits.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstdint>

#include "fastpath/common/loops.h"
#include "fastpath/cuda/tuning.h"

namespace optruth::cuda {

// Divides by multiplying, since a GPU has no instruction for it. Dividends are not negative.
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(std::int64_t value);

  __host__ __device__ std::int64_t value() const { return value_; }
  __device__ std::int64_t quotient(std::int64_t n) const {
    return static_cast<std::int64_t>((__umul64hi(n, magic_) + n) >> shift_);
  }
  // Returns the remainder, and leaves the quotient in `n`.
  __device__ std::int64_t take(std::int64_t& n) const {
    const std::int64_t whole = n;
    n = quotient(whole);
    return whole - n * value_;
  }

 private:
  std::int64_t value_ = 1;
  std::uint64_t magic_ = 1;
  int shift_ = 0;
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
class Spread {
 public:
  Spread() = default;
  // From the number of a step to `scale` times its offset.
  static Spread of_steps(const fast::Loops& loops, std::size_t tensor, std::int64_t scale = 1);
  // From the number of a byte, among the elements in the loops' order, to its offset in bytes.
  static Spread of_bytes(const fast::Loops& loops, std::size_t tensor, std::int64_t element_bytes);

  __device__ std::int64_t operator()(std::int64_t number) const {
    std::int64_t offset = 0;
#pragma unroll 1
    for (int i = 0; i < inner_count_; ++i) offset += inner_[i].size.take(number) * inner_[i].stride;
    return offset + number * outer_stride_;
  }

  // Of steps, what divides every offset; of bytes, how many stay together and aligned.
  Grain grain() const { return grain_; }

 private:
  struct Loop {
    Divisor size;
    std::int64_t stride = 0;
  };

  Spread(const fast::Loops& loops, bool of_bytes);

  int inner_count_ = 0;
  std::int64_t outer_stride_ = 0;
  Grain grain_;
  std::array<Loop, kMaxRank> inner_{};  // Innermost first.
};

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
