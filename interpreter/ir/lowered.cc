#include "interpreter/ir/lowered.h"

#include "spec/types/dims.h"
#include "spec/types/overloaded.h"

namespace optruth {
namespace {

ValueId add_zeros(Builder& builder, const Shape& shape) {
  return builder.op(BroadcastInDim{shape.dims()},
                    {builder.constant(Tensor(Scalar{shape.dtype()}))});
}

ValueId add_nonzero(Builder& builder, ValueId value) {
  const Shape shape = builder.shape(value);
  // A conversion would look at the real part alone.
  if (!info(shape.dtype()).is(kComplex)) return builder.op(Convert{DType::pred}, {value});
  return builder.op(Compare{Direction::ne}, {value, add_zeros(builder, shape)});
}

ValueIds add_node(Builder& builder, const Lowering& lowering, const Lowering::Node& node,
                  const ValueIds& operands) {
  const auto shape = [&]() -> const Shape& { return lowering.shape(node.first_result); };
  return std::visit(
      Overloaded{
          [&](const AnyOp& op) { return builder.apply({op}, operands); },
          [&](Lowering::Zeros) { return ValueIds{add_zeros(builder, shape())}; },
          [&](const Lowering::Integers& integers) {
            return ValueIds{
                builder.constant(Tensor(shape(), std::as_bytes(std::span(integers.values))))};
          },
          [&](Lowering::View) { return ValueIds{builder.reshape(operands[0], shape().dims())}; },
          [&](Lowering::Stretch) {
            return builder.apply({BroadcastInDim{shape().dims(), other_axes(shape().rank(), {})}},
                                 operands);
          },
          [&](Lowering::Nonzero) { return ValueIds{add_nonzero(builder, operands[0])}; },
          [&](const Lowering::RequireInRange& check) {
            return builder.append(CheckIndices{check.rule, check.target}, operands, {});
          }},
      node.action);
}

}  // namespace

ValueIds add_lowering(Builder& builder, const Lowering& lowering, ValueIds inputs) {
  ValueIds ids = std::move(inputs);
  const auto ids_of = [&](const Lowering::Values& values) {
    ValueIds picked;
    for (const Lowering::Value value : values) picked.push_back(ids[value]);
    return picked;
  };
  for (const Lowering::Node& node : lowering.nodes()) {
    const ValueIds results = add_node(builder, lowering, node, ids_of(node.operands));
    ids.insert(ids.end(), results.begin(), results.end());
  }
  return ids_of(*lowering.results());
}

}  // namespace optruth
