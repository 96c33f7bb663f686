#include "spec/registry/direct_form.h"

#include "spec/registry/lowering.h"
#include "spec/types/errors.h"

namespace optruth {
namespace {

using Value = Lowering::Value;

// Steps back from the value to its operand, if a node of that kind made it.
template <class Action>
bool peel(const Lowering& lowering, Value& value) {
  const Lowering::Node* node = lowering.node_of(value);
  if (node == nullptr || !std::holds_alternative<Action>(node->action)) return false;
  value = node->operands[0];
  return true;
}

// False if another op computes the value.
bool add_argument(const Lowering& lowering, Value value, DirectForm& form) {
  form.broadcasts |= peel<Lowering::Stretch>(lowering, value);
  form.broadcasts |= peel<Lowering::Nonzero>(lowering, value);
  Argument& argument =
      form.arguments.emplace_back(Argument{Argument::Source::input, lowering.shape(value)});
  while (peel<Lowering::View>(lowering, value)) continue;
  const Lowering::Node* node = lowering.node_of(value);
  if (node == nullptr) {
    argument.input = value;
  } else if (const auto* integers = std::get_if<Lowering::Integers>(&node->action)) {
    argument.source = Argument::Source::integers;
    argument.values = integers->values;
  } else {
    argument.source = Argument::Source::zeros;
    return std::holds_alternative<Lowering::Zeros>(node->action);
  }
  return true;
}

}  // namespace

std::optional<DirectForm> direct_form_of(const AnyOp& op, InputShapes inputs, InputShapes results) {
  if (results.size() != 1) return std::nullopt;
  const std::optional<Lowering> lowering = lowering_of(op, inputs, results);
  if (!lowering) return std::nullopt;
  Value result = lowering->results()->front();
  while (peel<Lowering::View>(*lowering, result)) continue;
  const Lowering::Node* last = lowering->node_of(result);
  const AnyOp* applied = last == nullptr ? nullptr : std::get_if<AnyOp>(&last->action);
  std::optional<Op> core = applied == nullptr ? Reshape{results[0].dims()} : public_op(*applied);
  if (!core) return std::nullopt;
  DirectForm form{std::move(*core), {}};
  for (const Value operand : applied == nullptr ? Lowering::Values{result} : last->operands) {
    if (!add_argument(*lowering, operand, form)) return std::nullopt;
  }
  for (const Lowering::Node& node : lowering->nodes()) {
    if (const auto* check = std::get_if<Lowering::RequireInRange>(&node.action))
      form.checked_by = check->rule;
  }
  return form;
}

void fail_out_of_range(std::string_view rule, std::int64_t position, std::int64_t axis,
                       std::string_view value, const Shape& operand) {
  throw Error(
      ErrorKind::out_of_range,
      fmt::format("index {} is {} on axis {}, which is outside {}", position, value, axis, operand),
      std::string(rule));
}

}  // namespace optruth
