#include "spec/ops/accumulation.h"

#include <utility>

#include "spec/types/element_type.h"

namespace optruth {
namespace {

// Whether any update reaches each element of the operand.
Lowering::Value reached_by(Scatter op, const Dims& operand, Lowering::Value indices,
                           const Dims& updates, Lowering& program) {
  const Shape marks(DType::pred, updates);
  const Lowering::Value none = program.zeros({DType::pred, operand});
  const Lowering::Value all =
      program.op(Elementwise{Elementwise::Kind::bit_not}, {program.zeros(marks)});
  op.combiner = Combiner::bit_or;
  return program.op(std::move(op), {none, indices, all});
}

}  // namespace

void require_accumulator(std::string_view rule, std::optional<DType> accumulator, DType dtype) {
  if (!accumulator) return;
  require(*accumulator == DType::f32 || *accumulator == DType::f64, rule,
          "accumulate_in must be f32 or f64, but is {}", *accumulator);
  require(info(dtype).is(kFloat) && info(dtype).bits <= info(*accumulator).bits, rule,
          "accumulate_in is {}, so the operand must be a float that is no wider, but is {}",
          *accumulator, dtype);
}

Lowering::Value converted_to(DType dtype, Lowering::Value value, Lowering& program) {
  return program.shape(value).dtype() == dtype ? value : program.op(Convert{dtype}, {value});
}

Lowering::Values scatter_in_accumulator(Scatter op, const Lowering::Values& operands,
                                        Lowering::Value indices, const Lowering::Values& updates,
                                        Lowering& program) {
  const std::optional<DType> accumulator = std::exchange(op.accumulate_in, std::nullopt);
  Lowering::Values inputs;
  const auto add_widened = [&](const Lowering::Values& values) {
    for (const Lowering::Value value : values)
      inputs.push_back(accumulator ? converted_to(*accumulator, value, program) : value);
  };
  add_widened(operands);
  inputs.push_back(indices);
  add_widened(updates);
  Lowering::Values results = program.apply(op, inputs);

  std::optional<Lowering::Value> reached;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (inputs[i] == operands[i]) continue;
    const Shape operand = program.shape(operands[i]);
    // The conversions would change the bits of an untouched NaN.
    if (!reached)
      reached =
          reached_by(op, operand.dims(), indices, Dims(program.shape(updates[i]).dims()), program);
    const Lowering::Value rounded = converted_to(operand.dtype(), results[i], program);
    results[i] = program.op(Select{}, {*reached, rounded, operands[i]});
  }
  return results;
}

}  // namespace optruth
