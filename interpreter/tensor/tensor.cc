#include "interpreter/tensor/tensor.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace optruth {
namespace {

static_assert(std::endian::native == std::endian::little);

// Constant sizes let the compiler turn each copy into one move.
void copy_part(void* to, const void* from, int bytes) {
  switch (bytes) {
    case 1:
      std::memcpy(to, from, 1);
      return;
    case 2:
      std::memcpy(to, from, 2);
      return;
    case 4:
      std::memcpy(to, from, 4);
      return;
    default:
      std::memcpy(to, from, 8);
  }
}

}  // namespace

Tensor::Tensor(Shape shape) : shape_(std::move(shape)) {
  bytes_ = std::make_shared<std::vector<std::byte>>(shape_.bytes());
}

Tensor::Tensor(Shape shape, const Scalar& fill) : Tensor(std::move(shape)) {
  for (std::int64_t i = 0; i < elements(); ++i) set(i, fill);
}

Tensor::Tensor(Shape shape, std::span<const std::byte> bytes) : Tensor(std::move(shape)) {
  std::ranges::copy(bytes, bytes_->begin());
  if (info(dtype()).bits < 8) {
    for (std::byte& element : *bytes_) element &= static_cast<std::byte>(info(dtype()).mask());
  }
}

Scalar Tensor::at(std::int64_t offset) const {
  const int width = info(part_type(dtype())).bytes();
  const std::byte* element = bytes_->data() + offset * info(dtype()).bytes();
  Scalar value{dtype()};
  copy_part(&value.bits, element, width);
  if (value.is(kComplex)) copy_part(&value.imag_bits, element + width, width);
  return value;
}

void Tensor::set(std::int64_t offset, const Scalar& value) {
  const int width = info(part_type(dtype())).bytes();
  std::byte* element = mutable_bytes().data() + offset * info(dtype()).bytes();
  copy_part(element, &value.bits, width);
  if (info(dtype()).is(kComplex)) copy_part(element + width, &value.imag_bits, width);
}

std::span<const std::byte> Tensor::bytes() const {
  return bytes_ ? *bytes_ : std::span<const std::byte>();
}

std::span<std::byte> Tensor::mutable_bytes() {
  if (is_shared()) bytes_ = std::make_shared<std::vector<std::byte>>(*bytes_);
  return bytes_ ? *bytes_ : std::span<std::byte>();
}

Tensor Tensor::reshaped(Dims dims) const {
  Tensor result = *this;
  result.shape_ = Shape(dtype(), std::move(dims));
  return result;
}

bool Tensor::operator==(const Tensor& other) const {
  return shape_ == other.shape_ &&
         (elements() == 0 ||
          std::memcmp(bytes().data(), other.bytes().data(), bytes().size()) == 0);
}

std::vector<Shape> shapes_of(std::span<const Tensor> tensors) {
  std::vector<Shape> shapes(tensors.size());
  std::ranges::transform(tensors, shapes.begin(), &Tensor::shape);
  return shapes;
}

std::string format_elements(const Tensor& tensor, const Notation& notation) {
  const char open = notation.open;
  const char close = notation.close;
  if (tensor.elements() == 0) return {open, close};
  std::string text;
  for_each_index(tensor.dims(), [&](const Dims& index) {
    const auto opened =
        std::find_if(index.rbegin(), index.rend(), [](std::int64_t i) { return i != 0; }) -
        index.rbegin();
    if (!text.empty()) text.append(opened, close).append(", ");
    text.append(opened, open).append(notation.element(tensor.at(index)));
  });
  return text.append(tensor.dims().size(), close);
}

}  // namespace optruth
