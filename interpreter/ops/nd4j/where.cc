#include "interpreter/eval/implementation.h"
#include "interpreter/numeric/arithmetic.h"

namespace optruth::nd4j_where_op {
namespace {

// With a mask alone. The choice between two tensors is a select.
Tensors evaluate(const nd4j::Where& /*op*/, Invocation& call) {
  const Tensor& mask = call.inputs[0];
  Tensor result(call.results[0]);
  std::int64_t offset = 0;
  for_each_index(mask.dims(), [&](const Dims& index) {
    if (is_zero(mask.at(index))) return;
    for (const std::int64_t coordinate : index) {
      result.set(offset++, from_bits(DType::s64, coordinate));
    }
  });
  return {result};
}

}  // namespace

OpImplementation implementation() { return {.evaluate = typed<evaluate>}; }

}  // namespace optruth::nd4j_where_op
