#include "interpreter/eval/implementation.h"
#include "interpreter/legal/transfer/scalars.h"

namespace optruth::iota_op {
namespace {

Tensors evaluate(const Iota& op, Invocation& call) {
  return {generate(call.results[0], [&](const Dims& result_index) {
    return from_integer(op.dtype, result_index[op.iota_dimension]);
  })};
}

// To the judge, an iota is a conversion of its coordinates.
Tensor coordinates(const Iota& op) {
  return generate({DType::s64, op.shape}, [&](const Dims& index) {
    return from_bits(DType::s64, index[op.iota_dimension]);
  });
}

Scalar element(const Iota& op, const PointwiseOperands& x) { return convert(x[0], op.dtype); }

legal::LegalResults legal_results(const Iota& op, const PointwiseOperands& x,
                                  const Freedoms& freedoms) {
  return legal::legal_results_of(Convert{op.dtype}, x, freedoms);
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .pointwise = {.element = typed<element>,
                        .legal_results = typed<legal_results>,
                        .implicit_operand = typed<coordinates>},
          .mlir = {{{"iota_dimension", "dim"}}}};
}

}  // namespace optruth::iota_op
