#pragma once

#include <cstdint>
#include <utility>

namespace optruth {

// While it lives, one of the sizes at which plans change strategy has another value.
class Lowered {
 public:
  Lowered(std::int64_t& size, std::int64_t value)
      : size_(size), saved_(std::exchange(size, value)) {}
  Lowered(const Lowered&) = delete;
  Lowered& operator=(const Lowered&) = delete;
  ~Lowered() { size_ = saved_; }

 private:
  std::int64_t& size_;
  std::int64_t saved_;
};

}  // namespace optruth
