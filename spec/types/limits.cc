#include "spec/types/limits.h"

#include "spec/types/errors.h"

namespace optruth {

void check_tensor_size(const Shape& shape, const Limits& limits) {
  if (shape.bytes() > limits.tensor_bytes) {
    fail(ErrorKind::limit, "{} takes {} bytes, past the tensor limit of {} (--max-tensor-bytes)",
         shape, shape.bytes(), limits.tensor_bytes);
  }
}

}  // namespace optruth
