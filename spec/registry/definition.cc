#include "spec/registry/definition.h"

#include <algorithm>

#include "spec/types/errors.h"

namespace optruth {

AnyOp::AnyOp(const OpDefinition& definition)
    : definition_(&definition), attributes_(definition.prototype.attributes) {}

AnyOp::AnyOp(Op op) : AnyOp(std::visit([](auto& held) { return AnyOp(std::move(held)); }, op)) {}

std::string_view AnyOp::name() const { return definition_->name; }

std::optional<Op> public_op(AnyOp op) {
  const auto convert = op.definition().prototype.to_public;
  return convert == nullptr ? std::nullopt : std::optional(convert(op));
}

bool OpDefinition::has_operand(Role role) const {
  return std::ranges::count(operands, role, &OperandGroup::role) > 0;
}

std::string OpDefinition::page_path() const { return fmt::format("{}/{}", name_of(family), page); }

void complete(OpDefinition& definition, std::size_t entry) {
  definition.entry = entry;
  if (definition.fields == nullptr) return;
  AnyOp op(definition);
  for (const Field& field : definition.fields(op))
    definition.meanings.set(static_cast<std::size_t>(field.meaning));
}

IndexRule index_rule_of(const AnyOp& op) {
  return is_set(op, Meaning::index_check) ? IndexRule::refuse : op.definition().index_rule;
}

Shapes resolve_op(AnyOp& op, InputShapes inputs) {
  try {
    return op.definition().resolve(op, inputs);
  } catch (const Error& error) {
    throw within(error, op.name());
  }
}

}  // namespace optruth
