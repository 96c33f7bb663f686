#include "interpreter/eval/implementation.h"
#include "interpreter/formats/hlo/body.h"

namespace optruth::broadcast_in_dim_op {
namespace {

Tensors evaluate(const BroadcastInDim& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  Dims operand_index(operand.dims().size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    for (std::size_t axis = 0; axis < operand_index.size(); ++axis) {
      const bool repeats = operand.dims()[axis] == 1;
      operand_index[axis] = repeats ? 0 : result_index[op.broadcast_dimensions[axis]];
    }
    return operand.at(operand_index);
  })};
}

hlo::WrittenValues write_hlo(const BroadcastInDim& op, hlo::Body& body,
                             const hlo::WrittenValues& operands, InputShapes /*results*/) {
  return {body.broadcast(operands[0], op.shape, op.broadcast_dimensions)};
}

}  // namespace

OpImplementation implementation() {
  return {
      .evaluate = typed<evaluate>,
      .move_rule = "broadcast_in_dim.repeats",
      .hlo = {.attributes = {{"dimensions", {"broadcast_dimensions"}}}, .write = typed<write_hlo>},
      .mlir = {{{"broadcast_dimensions", "dims"}}}};
}

}  // namespace optruth::broadcast_in_dim_op
