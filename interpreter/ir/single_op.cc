#include "interpreter/ir/single_op.h"

#include "interpreter/ir/builder.h"
#include "interpreter/numeric/arithmetic.h"
#include "spec/ops/constraints.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

Dims read_extents(const AnyOp& op, const Tensors& inputs) {
  const std::string_view name = op.name();
  const std::size_t count = op.definition().operands.size();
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

}  // namespace

BoundOp bind_values(AnyOp op, const Tensors& inputs) {
  if (Dims* extents = find_attribute<Dims>(op, Meaning::extents_from_input)) {
    *extents = read_extents(op, inputs);
    return {std::move(op), inputs.size() - 1};
  }
  auto* count = find_attribute<std::int64_t>(op, Meaning::nonzero_count);
  if (count != nullptr && inputs.size() == 1) {
    *count = 0;
    for (std::int64_t i = 0; i < inputs[0].elements(); ++i)
      *count += is_zero(inputs[0].at(i)) ? 0 : 1;
  }
  return {std::move(op), inputs.size()};
}

Program single_op_program(const AnyOp& op, const Tensors& inputs) {
  const BoundOp bound = bind_values(op, inputs);
  Program program;
  Builder builder(program);
  ValueIds parameters;
  for (const Tensor& input : inputs) parameters.push_back(builder.parameter(input.shape()));
  parameters.resize(bound.input_count);
  program.entry = builder.finish(builder.apply({bound.op}, parameters));
  return program;
}

}  // namespace optruth
