#include "interpreter/ir/single_op.h"

#include "interpreter/ir/builder.h"
#include "interpreter/numeric/arithmetic.h"
#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

Dims read_extents(const Op& op, const Tensors& inputs, std::size_t count) {
  const std::string_view name = row_of(op).name;
  require(inputs.size() == count, "op.input-count", "{}: takes {} inputs, but has {}", name, count,
          inputs.size());
  const Tensor& shape = inputs.back();
  require(info(shape.dtype()).is(kInteger), fmt::format("{}.shape-type", name),
          "{}: the shape must be integers, but is {}", name, shape.shape());
  if (shape.elements() > kMaxRank) {
    fail(ErrorKind::limit, "{}: the shape has {} extents, past the rank limit of {}", name,
         shape.elements(), kMaxRank);
  }
  Dims extents;
  for (std::int64_t i = 0; i < shape.elements(); ++i) {
    const Scalar extent = shape.at(i);
    extents.push_back(extent.is(kSigned) ? signed_value(extent)
                                         : std::min<std::uint64_t>(extent.bits, INT64_MAX));
  }
  return extents;
}

ValueId zeros(Builder& builder, const Shape& shape) {
  return builder.op(BroadcastInDim{shape.dims()},
                    {builder.constant(Tensor(Scalar{shape.dtype()}))});
}

ValueId argument_value(Builder& builder, const Argument& argument, const ValueIds& inputs) {
  if (argument.source == Argument::Source::zeros) return zeros(builder, argument.shape);
  if (argument.source == Argument::Source::input) {
    return builder.reshape(inputs[argument.input], argument.shape.dims());
  }
  return builder.constant(Tensor(argument.shape, std::as_bytes(std::span(argument.values))));
}

ValueId nonzero(Builder& builder, ValueId mask) {
  const Shape shape = builder.shape(mask);
  if (shape.dtype() == DType::pred) return mask;
  // A conversion would look at the real part alone.
  if (!info(shape.dtype()).is(kComplex)) return builder.op(Convert{DType::pred}, {mask});
  return builder.op(Compare{Direction::ne}, {mask, zeros(builder, shape)});
}

ValueId add_core_form(Builder& builder, const CoreForm& form, const ValueIds& inputs,
                      const Shape& result) {
  ValueIds operands;
  for (const Argument& argument : form.arguments) {
    ValueId value = argument_value(builder, argument, inputs);
    if (std::holds_alternative<Select>(form.op) && operands.empty())
      value = nonzero(builder, value);
    if (form.broadcasts && argument.shape.dims() != result.dims()) {
      value = builder.op(BroadcastInDim{result.dims(), other_axes(result.rank(), {})}, {value});
    }
    operands.push_back(value);
  }
  if (!form.checked_by.empty()) {
    builder.append(CheckIndices{form.checked_by, result}, {operands[1]}, {});
  }
  return builder.reshape(builder.op(form.op, operands), result.dims());
}

ValueIds add_tear(Builder& builder, const nd4j::Tear& op, ValueId x) {
  const Dims dims = builder.shape(x).dims();
  const Dims others = other_axes(std::ssize(dims), op.axes);
  Slice slice{Dims(dims.size()), dims};
  ValueIds results;
  for_each_index(take(dims, others), [&](const Dims& position) {
    for (std::size_t i = 0; i < others.size(); ++i) {
      slice.start_indices[others[i]] = position[i];
      slice.limit_indices[others[i]] = position[i] + 1;
    }
    results.push_back(builder.reshape(builder.op(slice, {x}), take(dims, op.axes)));
  });
  return results;
}

ValueIds add_op(Builder& builder, Op op, const ValueIds& inputs) {
  const Shapes shapes = builder.shapes(inputs);
  const Shapes results = resolve_op(op, shapes);
  if (const auto* unstack = std::get_if<nd4j::Unstack>(&op)) op = as_tear(*unstack, shapes[0]);
  if (const auto* tear = std::get_if<nd4j::Tear>(&op)) return add_tear(builder, *tear, inputs[0]);
  if (const std::optional<CoreForm> form = core_form_of(op, shapes, results)) {
    return {add_core_form(builder, *form, inputs, results[0])};
  }
  return builder.apply({std::move(op)}, inputs);
}

}  // namespace

BoundOp bind_values(Op op, const Tensors& inputs) {
  std::size_t count = inputs.size();
  if (auto* reshape = std::get_if<nd4j::Reshape>(&op)) {
    reshape->shape = read_extents(op, inputs, 2);
    --count;
  } else if (auto* scatter = std::get_if<nd4j::ScatterNd>(&op)) {
    scatter->shape = read_extents(op, inputs, 3);
    --count;
  } else if (auto* where = std::get_if<nd4j::Where>(&op); where != nullptr && count == 1) {
    where->count = 0;
    for (std::int64_t i = 0; i < inputs[0].elements(); ++i) {
      where->count += is_zero(inputs[0].at(i)) ? 0 : 1;
    }
  }
  return {std::move(op), count};
}

Program single_op_program(const Op& op, const Tensors& inputs) {
  const BoundOp bound = bind_values(op, inputs);
  Program program;
  Builder builder(program);
  ValueIds parameters;
  for (const Tensor& input : inputs) parameters.push_back(builder.parameter(input.shape()));
  parameters.resize(bound.input_count);
  program.entry = builder.finish(add_op(builder, bound.op, parameters));
  return program;
}

}  // namespace optruth
