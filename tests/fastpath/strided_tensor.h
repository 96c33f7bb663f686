#pragma once

#include <algorithm>
#include <numeric>
#include <random>

#include "interpreter/tensor/tensor.h"
#include "optruth/plan.h"
#include "spec/types/dims.h"

namespace optruth {

// A tensor's elements in some other layout: with gaps, with axes that run backwards, or with the
// axes in another order.
class StridedTensor {
 public:
  StridedTensor(const Tensor& tensor, std::minstd_rand& random)
      : shape_(tensor.shape()), strides_(shape_.rank()) {
    const auto one_in = [&](unsigned n) { return random() / 7 % n == 0; };
    Dims inner_first(shape_.rank());
    std::iota(inner_first.rbegin(), inner_first.rend(), 0);
    if (one_in(4)) std::shuffle(inner_first.begin(), inner_first.end(), random);
    std::int64_t size = one_in(4) ? 2 + static_cast<std::int64_t>(random() % 4) : 1;
    for (const std::int64_t axis : inner_first) {
      if (tensor.elements() == 0) break;
      strides_[axis] = one_in(6) ? -size : size;
      if (strides_[axis] < 0) first_ += size * (shape_.dim(axis) - 1);
      size = size * shape_.dim(axis) + (one_in(2) ? 3 : 0);
    }
    memory_.assign(size * width_, std::byte{0xEE});
    const std::byte* next = tensor.bytes().data();
    for_each_index(shape_.dims(), [&](const Dims& index) {
      const std::int64_t offset =
          std::inner_product(index.begin(), index.end(), strides_.begin(), first_);
      std::copy_n(std::exchange(next, next + width_), width_, memory_.begin() + offset * width_);
    });
  }

  InputView view() const { return {shape_, memory_.data() + first_ * width_, strides_}; }

 private:
  Shape shape_;
  Dims strides_;
  std::int64_t width_ = byte_width(shape_.dtype());
  std::int64_t first_ = 0;
  std::vector<std::byte> memory_;
};

}  // namespace optruth
