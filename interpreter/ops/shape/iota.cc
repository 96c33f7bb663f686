#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const Iota& op, Invocation& call) {
  return {generate(call.results[0], [&](const Dims& result_index) {
    return from_integer(op.dtype, result_index[op.iota_dimension]);
  })};
}

}  // namespace optruth
