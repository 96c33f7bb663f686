// Indices and masks, whose types are data here, so that they don't multiply the kernels.
#pragma once

#include "fastpath/common/bit_tests.h"
#include "fastpath/cuda/launch.h"
#include "fastpath/cuda/pack.h"

namespace optruth::cuda {

class IndexReader {
 public:
  IndexReader() : IndexReader(DType::s32) {}
  explicit IndexReader(DType dtype)
      : bytes_(info(dtype).bytes()),
        spare_bits_(64 - info(dtype).bits),
        is_signed_(info(dtype).is(kSigned)) {}

  // A stored index in 64 bits of two's complement.
  __host__ __device__ std::uint64_t extend(std::uint64_t word) const {
    const std::uint64_t top = word << spare_bits_;
    return is_signed_ ? static_cast<std::int64_t>(top) >> spare_bits_ : top >> spare_bits_;
  }

  __device__ std::uint64_t bits(const std::byte* indices, std::int64_t i) const {
    return extend(read_word(indices, bytes_, i));
  }

  // A u64 past the largest s64 reads as that, which is as far out of range.
  __device__ std::int64_t operator()(const std::byte* indices, std::int64_t i) const {
    const auto index = static_cast<std::int64_t>(bits(indices, i));
    return index < 0 && !is_signed_ ? INT64_MAX : index;
  }

  // Moved to the nearest of 0 to `last`.
  __device__ std::int64_t clamped(const std::byte* indices, std::int64_t i,
                                  std::int64_t last) const {
    return least(most((*this)(indices, i), 0), last);
  }

 private:
  int bytes_;
  int spare_bits_;
  bool is_signed_;
};

class MaskReader {
 public:
  MaskReader(DType dtype, const void* mask)
      : mask_(static_cast<const std::byte*>(mask)),
        telling_(fast::nonzero_bits(dtype)),
        part_bytes_(info(part_type(dtype)).bytes()),
        is_complex_(info(dtype).is(kComplex)) {}

  // Whether element i is not zero.
  __device__ bool operator()(std::int64_t i) const {
    const std::uint64_t bits = is_complex_ ? part(2 * i) | part(2 * i + 1) : part(i);
    return (bits & telling_) != 0 || telling_ == 0;
  }

 private:
  __device__ std::uint64_t part(std::int64_t i) const { return read_word(mask_, part_bytes_, i); }

  const std::byte* mask_;
  std::uint64_t telling_;
  int part_bytes_;
  bool is_complex_;
};

}  // namespace optruth::cuda
