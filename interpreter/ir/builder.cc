#include "interpreter/ir/builder.h"

#include <algorithm>
#include <utility>

#include "interpreter/ir/custom_computations.h"
#include "interpreter/ir/lowered.h"
#include "spec/types/limits.h"

namespace optruth {

ValueId Builder::declare(Shape shape) {
  computation_.values.push_back(std::move(shape));
  return computation_.values.size() - 1;
}

void Builder::set_foreign_type(ValueId value, std::string text) {
  computation_.foreign_types[value] = {std::move(text), provenance_.position};
}

ValueId Builder::constant(Tensor value) {
  const Shapes results = {value.shape()};
  if (value.dims().empty()) scalar_constants_[computation_.values.size()] = value.at(0);
  return append(Constant{std::move(value)}, {}, results).front();
}

std::optional<Scalar> Builder::scalar_constant(ValueId value) const {
  const auto found = scalar_constants_.find(value);
  return found == scalar_constants_.end() ? std::nullopt : std::optional(found->second);
}

ValueIds Builder::apply(Apply apply, const ValueIds& operands) {
  const Shapes inputs = shapes(operands);
  Shapes results = resolve_op(apply.op, inputs);
  if (const std::optional<Lowering> lowering = lowering_of(apply.op, inputs, results))
    return add_lowering(*this, *lowering, operands);
  if (apply.is_custom()) {
    results = check_computations(program_, apply, results);
    name_computations(program_, apply, inputs);
  }
  return append(std::move(apply), operands, results);
}

ValueId Builder::reshape(ValueId value, const Dims& dims) {
  return shape(value).dims() == dims ? value : op(Reshape{dims}, {value});
}

std::size_t Builder::finish(ValueIds results) {
  computation_.results = std::move(results);
  computation_.find_last_uses();
  program_.computations.push_back(std::move(computation_));
  return program_.computations.size() - 1;
}

ValueIds Builder::append(Instruction::Action action, const ValueIds& operands,
                         const Shapes& results) {
  Instruction instruction{
      .action = std::move(action), .operands = operands, .provenance = provenance_};
  for (const Shape& result : results) instruction.results.push_back(declare(result));
  for (const Callee* callee : callees_of(instruction)) {
    const Computation& called = program_.computations[callee->computation];

    computation_.call_depth = std::max(computation_.call_depth, called.call_depth + 1);
  }
  check_call_depth(computation_.call_depth);
  return computation_.instructions.emplace_back(std::move(instruction)).results;
}

void check_call_depth(int depth) {
  if (depth > kMaxCallDepth) {
    fail(ErrorKind::limit, "computations nest past the call-depth limit of {}", kMaxCallDepth);
  }
}

}  // namespace optruth
