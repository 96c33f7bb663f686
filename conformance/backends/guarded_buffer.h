// The memory that is least kind to a kernel.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

#include "interpreter/tensor/tensor.h"

namespace optruth {

// A kernel wrote where it must not.
struct StrayWrite : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Junk between guard bytes, `offset` bytes past a multiple of 256 within its storage.
class GuardedBuffer {
 public:
  GuardedBuffer(std::size_t bytes, std::size_t offset);

  std::span<std::byte> bytes() { return std::span(storage_).subspan(start_, size_); }
  // With the guards.
  std::span<std::byte> storage() { return storage_; }
  // Throws StrayWrite if a guard byte has changed.
  void check(std::string_view what) const;

 private:
  std::size_t start_;
  std::size_t size_;
  std::vector<std::byte> storage_;
};

// What a kernel left in the first buffers. Throws StrayWrite for a changed guard or a spare bit.
Tensors guarded_results(std::span<const Shape> shapes, std::span<GuardedBuffer> buffers);

}  // namespace optruth
