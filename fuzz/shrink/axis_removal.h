// Taking an axis out of a list or a tensor.
#pragma once

#include "interpreter/tensor/tensor.h"
#include "spec/types/errors.h"

namespace optruth::fuzz {

// For a list of axes, once `removed` is gone.
inline void renumber(Dims& axes, std::int64_t removed) {
  std::erase(axes, removed);
  for (std::int64_t& axis : axes) axis -= axis > removed ? 1 : 0;
}

template <class List>
void erase_at(List& list, std::int64_t position) {
  if (position < std::ssize(list)) list.erase(list.begin() + position);
}

inline void erase_axis(Tensor& tensor, std::int64_t axis) {
  Dims dims = tensor.dims();
  require(axis < std::ssize(dims) && (dims[axis] == 1 || tensor.elements() == 0), {},
          "the axis holds data");
  erase_at(dims, axis);
  tensor = tensor.elements() == 0 ? Tensor({tensor.dtype(), dims}) : tensor.reshaped(dims);
}

}  // namespace optruth::fuzz
