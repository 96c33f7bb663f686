// Python's arrays as views, and new memory as Python's arrays.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "interpreter/tensor/tensor.h"
#include "optruth/plan.h"

namespace optruth::python {

namespace nb = nanobind;

// Elements that last as long as this does.
class Array {
 public:
  // Copies only what is misaligned. A number or a list becomes `wanted`, if it fits.
  static Array reading(nb::handle object, std::optional<DType> wanted = {});
  // Throws `invalid` unless the object is dense and writable.
  static Array writing(nb::handle object);
  // Not cleared.
  static Array allocate(Shape shape);

  const Shape& shape() const { return shape_; }
  std::byte* data() const { return data_; }
  // Empty if it is dense.
  const Dims& strides() const { return strides_; }
  bool overlaps(const Array& other) const;
  // A copy in row-major order.
  Array packed() const;
  // The same, for a caller that holds the GIL, and lets it go meanwhile.
  Array packed_without_gil() const;
  Tensor to_tensor() const;
  // For one that was allocated: an array of the same library as `like`, which owns the memory.
  nb::object release(nb::handle like);

 private:
  struct Free {
    void operator()(std::byte* memory) const { std::free(memory); }
  };

  struct Release {
    void operator()(Py_buffer* buffer) const {
      PyBuffer_Release(buffer);
      delete buffer;
    }
  };

  // For NumPy's plain arrays, which it lends much sooner so than by DLPack.
  bool take_buffer(nb::handle object, int flags);

  Shape shape_;
  Dims strides_;
  std::byte* data_ = nullptr;
  nb::ndarray<nb::ro> lender_;
  std::unique_ptr<Py_buffer, Release> buffer_;
  std::unique_ptr<std::byte, Free> memory_;
};

using Arrays = std::vector<Array>;

// For new memory, where a fault for each small page would take longer than most kernels.
void ask_for_huge_pages(std::span<std::byte> memory);

// A number, or a list or a tuple: it has no element type of its own.
bool is_literal(nb::handle object);

bool is_torch_tensor(nb::handle object);

// Tells the array's library that it was written, if it keeps count.
void note_write(nb::handle array);

// optruth's name for a NumPy, PyTorch or JAX type.
std::string name_of_type(nb::handle type);

}  // namespace optruth::python
