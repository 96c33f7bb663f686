#include "tools/python/signatures.h"

#include <fmt/format.h>

#include <algorithm>

#include "spec/types/errors.h"
#include "spec/types/overloaded.h"

namespace optruth::python {
namespace {

std::string annotation_of(const Field& field) {
  return std::visit(
      Overloaded{[](bool*) -> std::string { return "bool"; },
                 [](std::int64_t*) -> std::string { return "int"; },
                 [](Dims*) -> std::string { return "Sequence[int]"; },
                 [](Padding*) -> std::string { return "str | Sequence[Sequence[int]]"; },
                 [](DType*) -> std::string { return "object"; },
                 [](std::optional<DType>*) -> std::string { return "object"; },
                 [](double*) -> std::string { return "float"; },
                 [](const Choice&) -> std::string { return "str"; },
                 [](const Choices&) -> std::string { return "Sequence[str]"; },
                 [](const Fields&) -> std::string { return "dict[str, Any]"; }},
      field.member);
}

std::string python_literal(const AttributeValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "True" : "False";
  if (const auto* word = std::get_if<std::string>(&value)) return fmt::format("'{}'", *word);
  std::vector<std::string> items;
  if (const auto* words = std::get_if<Words>(&value)) {
    for (const std::string& word : *words) items.push_back(python_literal(word));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  if (const auto* record = std::get_if<Record>(&value)) {
    for (const NamedAttribute& member : record->members)
      items.push_back(fmt::format("'{}': {}", member.name, python_literal(member.value)));
    return fmt::format("{{{}}}", fmt::join(items, ", "));
  }
  return format_attribute(value);
}

bool has_several_runs(const OpDefinition& definition) {
  return std::ranges::count_if(definition.operands, &OperandGroup::repeats) > 1;
}

}  // namespace

// An op with several runs of inputs nearly always has one in each, and is named for that.
InputParameters::InputParameters(const OpDefinition& definition) : op(definition.name) {
  if (has_several_runs(definition)) rest = "more";
  for (const OperandGroup& group : definition.operands) {
    if (group.repeats && !group.is_optional && rest.empty()) {
      rest = group.name;
      break;
    }
    std::string& name = names.emplace_back(group.name);
    const bool is_plural = group.repeats && (names.size() == 1 || group.role == Role::init);
    if (is_plural) name.pop_back();
    if (!group.is_optional) ++required;
  }
}

bool InputParameters::bind(nb::list& inputs, nb::dict& keywords) const {
  bool has_changed = false;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const char* const name = names[i].c_str();
    if (!keywords.contains(name)) continue;
    if (i < inputs.size()) fail(ErrorKind::malformed, "{}: the input {} is given twice", op, name);
    if (i > inputs.size())
      fail(ErrorKind::malformed, "{}: the input {} is missing", op, names[inputs.size()]);
    inputs.append(keywords.attr("pop")(name));
    has_changed = true;
  }
  while (inputs.size() > required && inputs.size() <= names.size() &&
         inputs[inputs.size() - 1].is_none()) {
    inputs.attr("pop")();
    has_changed = true;
  }
  return has_changed;
}

std::string signature_of(const OpDefinition& definition, SignatureForm form) {
  const bool is_typed = form == SignatureForm::typed;
  std::vector<std::string> parameters;
  if (!is_typed) parameters = {"$module", "/"};
  const auto add = [&](std::string_view name, std::string_view type, std::string_view preset) {
    std::string& text = parameters.emplace_back(name);
    if (is_typed && !type.empty()) text += fmt::format(": {}", type);
    if (!preset.empty()) text += fmt::format("{}{}", is_typed ? " = " : "=", preset);
  };
  const InputParameters inputs(definition);
  for (std::size_t i = 0; i < inputs.names.size(); ++i)
    add(inputs.names[i], "Any", i < inputs.required ? "" : "None");
  add("*" + inputs.rest, inputs.rest.empty() ? "" : "Any", "");
  AnyOp op(definition);
  for (const Field& field : fields_of(op)) {
    const std::string preset = field.is_unset() ? "None" : python_literal(value_of(field));
    add(field.name, annotation_of(field), field.required ? "" : preset);
  }
  add("out", "Any", "None");
  add("semantics", "Literal['xla', 'stablehlo']", "'xla'");
  add("order", "Literal['canonical', 'any']", "'canonical'");
  const std::string_view result =
      definition.gives_list ? " -> builtins.tuple[Any, ...]" : " -> Any";
  return fmt::format("({}){}", fmt::join(parameters, ", "), is_typed ? result : "");
}

std::string remark_on_inputs(const OpDefinition& definition) {
  if (!has_several_runs(definition)) return "";
  std::vector<std::string> groups;
  for (const OperandGroup& group : definition.operands)
    groups.push_back(fmt::format("{}{}", group.repeats ? "*" : "", group.name));
  return fmt::format(" With several operands, the inputs are {}.", fmt::join(groups, ", "));
}

}  // namespace optruth::python
