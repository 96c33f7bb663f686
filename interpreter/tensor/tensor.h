#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "interpreter/numeric/scalar_text.h"
#include "interpreter/tensor/index_space.h"

namespace optruth {

// Dense, row-major, little-endian elements. Copies share their bytes until one of them is written.
class Tensor {
 public:
  Tensor() = default;
  // All bits zero.
  explicit Tensor(Shape shape);
  Tensor(Shape shape, const Scalar& fill);
  // Of rank 0.
  explicit Tensor(const Scalar& value) : Tensor(Shape(value.dtype, {}), value) {}
  // `bytes` must be as long as the shape says. Spare bits are ignored.
  Tensor(Shape shape, std::span<const std::byte> bytes);

  const Shape& shape() const { return shape_; }
  DType dtype() const { return shape_.dtype(); }
  const Dims& dims() const { return shape_.dims(); }
  std::int64_t elements() const { return shape_.elements(); }

  Scalar at(std::int64_t offset) const;
  Scalar at(const Dims& index) const { return at(offset_of(index, dims())); }
  void set(std::int64_t offset, const Scalar& value);
  void set(const Dims& index, const Scalar& value) { set(offset_of(index, dims()), value); }

  std::span<const std::byte> bytes() const;
  // Whoever writes here keeps the spare bits zero.
  std::span<std::byte> mutable_bytes();
  // Whether a write would copy the bytes first.
  bool is_shared() const { return bytes_.use_count() > 1; }

  // The same elements in other extents of the same size.
  Tensor reshaped(Dims dims) const;

  // The same shape and the same bits.
  bool operator==(const Tensor& other) const;

 private:
  Shape shape_{DType::pred, {0}};
  std::shared_ptr<std::vector<std::byte>> bytes_;
};

using Tensors = std::vector<Tensor>;

std::vector<Shape> shapes_of(std::span<const Tensor> tensors);

// The tensor whose element at each index is element(index).
template <class Element>
Tensor generate(const Shape& shape, const Element& element) {
  Tensor result(shape);
  std::int64_t offset = 0;
  for_each_index(shape.dims(), [&](const Dims& index) { result.set(offset++, element(index)); });
  return result;
}

template <class Holds>
bool any_element(const Tensor& tensor, const Holds& holds) {
  for (std::int64_t i = 0; i < tensor.elements(); ++i) {
    if (holds(tensor.at(i))) return true;
  }
  return false;
}

struct Notation {
  char open = '[';
  char close = ']';
  std::string (*element)(const Scalar&) = to_string;
};
// The elements in nested brackets, such as "[[1, 2], [3, 4]]".
std::string format_elements(const Tensor& tensor, const Notation& notation = {});

}  // namespace optruth
