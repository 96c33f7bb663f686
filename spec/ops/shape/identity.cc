#include "spec/ops/constraints.h"

namespace optruth {

template <>
Fields fields(Identity& /*op*/) {
  return {};
}

template <>
Shapes resolve(Identity& /*op*/, InputShapes inputs) {
  return {inputs.begin(), inputs.end()};
}

}  // namespace optruth
