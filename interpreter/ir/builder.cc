#include "interpreter/ir/builder.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "interpreter/ir/custom_computations.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

void find_last_uses(Computation& computation) {
  std::vector<bool> needed_later(computation.values.size());
  for (const ValueId value : computation.results) needed_later[value] = true;
  for (Instruction& instruction : std::views::reverse(computation.instructions)) {
    const auto note = [&](const ValueIds& values) {
      for (const ValueId value : values) {
        if (!needed_later[value]) instruction.last_uses.push_back(value);
        needed_later[value] = true;
      }
    };
    note(instruction.results);
    note(instruction.operands);
    for (const Callee* callee : callees_of(instruction)) note(callee->captures);
  }
}

}  // namespace

ValueId Builder::declare(Shape shape) {
  computation_.values.push_back(std::move(shape));
  return computation_.values.size() - 1;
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
  Shapes results = resolve_op(apply.op, shapes(operands));
  if (apply.is_custom()) {
    results = check_computations(program_, apply, results);
    name_computations(program_, apply, shapes(operands));
  }
  return append(std::move(apply), operands, results);
}

ValueId Builder::reshape(ValueId value, const Dims& dims) {
  return shape(value).dims() == dims ? value : op(Reshape{dims}, {value});
}

void Builder::mark_unsupported(std::string what) { note_unsupported({std::move(what), position_}); }

std::size_t Builder::finish(ValueIds results) {
  computation_.results = std::move(results);
  find_last_uses(computation_);
  program_.computations.push_back(std::move(computation_));
  return program_.computations.size() - 1;
}

ValueIds Builder::append(Instruction::Action action, const ValueIds& operands,
                         const Shapes& results) {
  Instruction instruction{.action = std::move(action), .operands = operands, .position = position_};
  for (const Shape& result : results) instruction.results.push_back(declare(result));
  for (const Callee* callee : callees_of(instruction)) {
    const Computation& called = program_.computations[callee->computation];
    for (const Unsupported& item : called.unsupported) note_unsupported(item);
    computation_.call_depth = std::max(computation_.call_depth, called.call_depth + 1);
  }
  check_call_depth(computation_.call_depth);
  return computation_.instructions.emplace_back(std::move(instruction)).results;
}

void Builder::note_unsupported(const Unsupported& item) {
  constexpr std::size_t kMostListed = 20;
  std::vector<Unsupported>& listed = computation_.unsupported;
  if (listed.size() < kMostListed &&
      std::ranges::count(listed, item.what, &Unsupported::what) == 0) {
    listed.push_back(item);
  }
}

void check_call_depth(int depth) {
  if (depth > kMaxCallDepth) {
    fail(ErrorKind::limit, "computations nest past the call-depth limit of {}", kMaxCallDepth);
  }
}

}  // namespace optruth
