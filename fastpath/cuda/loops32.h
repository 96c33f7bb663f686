// From a thread's number to offsets, in 32 bits and with no branch. That takes a fraction of the
// instructions of spread.h, which decides the speed of a kernel that moves narrow elements.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "fastpath/common/loops.h"
#include "fastpath/cuda/tuning.h"

namespace optruth::cuda {

inline bool fits_32_bits(std::int64_t count) { return count <= most_elements_in_32_bits(); }

// As Divisor, for numbers under 2^31, whose multiplier has 32 bits.
class Divisor32 {
 public:
  Divisor32() = default;
  explicit Divisor32(std::int64_t value)
      : value_(value),
        shift_(std::bit_width(value_ - 1)),
        magic_(((std::uint64_t{1} << (31 + shift_)) + value_ - 1) / value_) {}

  __host__ __device__ std::uint32_t value() const { return value_; }
  __device__ std::uint32_t quotient(std::uint32_t n) const {
    return __umulhi(2 * n, magic_) >> shift_;
  }
  // Returns the remainder, and leaves the quotient in `n`.
  __device__ std::uint32_t take(std::uint32_t& n) const {
    const std::uint32_t whole = n;
    n = quotient(whole);
    return whole - n * value_;
  }

 private:
  std::uint32_t value_ = 1;
  std::uint32_t shift_ = 0;
  std::uint32_t magic_ = 1U << 31;
};

// Where the steps of a few nested loops lie in some tensors, by the method of Spread.
template <std::size_t kTensors>
class Loops32 {
 public:
  using Offsets = std::array<std::int32_t, kTensors>;

  // `tensors` picks among each loop's strides. Empty if the loops are too many, or reach too far.
  static std::optional<Loops32> of(const fast::Loops& all,
                                   const std::array<std::size_t, kTensors>& tensors) {
    fast::Loops loops = fast::coalesced(all);
    if (std::ssize(loops) > kLoopsIn32Bits || !fits_32_bits(fast::count_steps(loops)))
      return std::nullopt;
    Loops32 result;
    std::array<std::int64_t, kTensors> reach{};
    fast::Loop inner;
    for (int i = 0; !loops.empty(); ++i) {
      const fast::Loop loop = fast::pop_innermost(loops);
      if (i > 0) result.sizes_[i - 1] = Divisor32(inner.size);
      for (std::size_t t = 0; t < kTensors; ++t) {
        const std::int64_t stride = loop.strides[tensors[t]];
        reach[t] += (loop.size - 1) * std::abs(stride);
        if (!fits_32_bits(reach[t])) return std::nullopt;
        result.factors_[i][t] = stride - inner.size * inner.strides[tensors[t]];
      }
      inner = loop;
    }
    return result;
  }

  __device__ Offsets operator()(std::uint32_t step) const {
    std::array<std::uint32_t, kTensors> sums{};
#pragma unroll
    for (int i = 0; i < kLoopsIn32Bits; ++i) {
      if (i > 0) step = sizes_[i - 1].quotient(step);
#pragma unroll
      for (std::size_t t = 0; t < kTensors; ++t) sums[t] += step * factors_[i][t];
    }
    return std::bit_cast<Offsets>(sums);
  }

 private:
  // Innermost first. The factors may wrap around, and their sum does not.
  std::array<Divisor32, kLoopsIn32Bits - 1> sizes_{};
  std::array<std::array<std::uint32_t, kTensors>, kLoopsIn32Bits> factors_{};
};

}  // namespace optruth::cuda
