#include "interpreter/formats/control.h"

#include "spec/ops/constraints.h"

namespace optruth {
namespace {

// A type that cannot be evaluated is reported as that, not as a mismatch.
void require_types(std::string_view rule, std::string_view what, std::vector<Type> actual,
                   std::vector<Type> wanted) {
  const Type has = Type::tuple(std::move(actual));
  const Type needs = Type::tuple(std::move(wanted));
  const bool is_foreign = unsupported_part(has) != nullptr || unsupported_part(needs) != nullptr;
  if (has == needs || (is_foreign && count_tensors(has) == count_tensors(needs))) return;
  require(false, rule, "{} must be {}, but are {}", what, to_string(needs), to_string(has));
}

Type scalar(DType dtype) { return Type::tensor({dtype, {}}); }

}  // namespace

Values add_while(Builder& builder, const Definition& condition, const Definition& body,
                 const Values& state) {
  const Value whole = tuple_of(state);
  const std::vector<Type>& types = whole.type.elements;
  require_types("while.condition-type", "while: the condition's parameters", condition.parameters,
                types);
  require_types("while.condition-type", "while: the condition's results", condition.results,
                {scalar(DType::pred)});
  require_types("while.body-type", "while: the body's parameters", body.parameters, types);
  require_types("while.body-type", "while: the body's results", body.results, types);
  return append_typed(builder, While{condition.callee, body.callee}, whole.tensors, types);
}

Values add_branch(Builder& builder, DType index_type, const Value& index,
                  std::span<const Arm> arms) {
  require(index.type == scalar(index_type) || unsupported_part(index.type) != nullptr,
          "case.index-type", "case: the index must be {}[], but is {}", index_type,
          to_string(index.type));
  require(index_type == DType::pred ? arms.size() == 2 : !arms.empty(), "case.branch-types",
          "case: an index of {} cannot choose among {} branches", index_type, arms.size());
  Branch branch;
  ValueIds operands = index.tensors;
  for (const Arm& arm : arms) {
    const Value arguments = tuple_of(arm.arguments);
    const std::string name = fmt::format("case: branch {}'s", branch.branches.size());
    require_types("case.branch-types", name + " parameters", arm.computation.parameters,
                  arguments.type.elements);
    require_types("case.branch-types", name + " results", arm.computation.results,
                  arms[0].computation.results);
    branch.branches.push_back(arm.computation.callee);
    operands.insert(operands.end(), arguments.tensors.begin(), arguments.tensors.end());
  }
  return append_typed(builder, std::move(branch), operands, arms[0].computation.results);
}

Values add_call(Builder& builder, const Definition& callee, const Values& arguments) {
  const Value whole = tuple_of(arguments);
  require_types("call.argument-types", "call: the arguments", whole.type.elements,
                callee.parameters);
  return append_typed(builder, Call{callee.callee}, whole.tensors, callee.results);
}

Value add_map(Builder& builder, const Definition& callee, const Values& operands,
              const Dims& dimensions) {
  const ValueIds ids = require_tensors("map", operands);
  const Shapes shapes = builder.shapes(ids);
  require(!shapes.empty(), "map.same-shapes", "map: takes at least one operand, but has none");
  require_same_dims("map.same-shapes", "map: the operands", shapes);
  require(dimensions == other_axes(shapes[0].rank(), {}), "map.dimensions",
          "map: dimensions {} must list every axis of {} in order", dimensions, shapes[0]);
  std::vector<Type> scalars;
  for (const Shape& shape : shapes) scalars.push_back(scalar(shape.dtype()));
  require_types("map.computation-type", "map: the computation's parameters", callee.parameters,
                scalars);
  const bool gives_scalar =
      callee.results.size() == 1 && callee.results[0] == scalar(callee.results[0].shape.dtype());
  require(gives_scalar, "map.computation-type",
          "map: the computation must give one scalar, but gives {}",
          to_string(Type::tuple(callee.results)));
  const Type result = Type::tensor({callee.results[0].shape.dtype(), shapes[0].dims()});
  return append_typed(builder, Map{callee.callee}, ids, {&result, 1}).front();
}

}  // namespace optruth
