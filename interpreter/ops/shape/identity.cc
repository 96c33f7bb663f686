#include "interpreter/eval/invocation.h"

namespace optruth {

template <>
Tensors evaluate(const Identity& /*op*/, Invocation& call) {
  return std::move(call.inputs);
}

}  // namespace optruth
