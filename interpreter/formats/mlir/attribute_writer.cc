#include <map>

#include "interpreter/eval/implementation.h"
#include "interpreter/formats/mlir/attributes.h"
#include "interpreter/formats/writing.h"
#include "spec/types/overloaded.h"

namespace optruth::mlir {
namespace {

// Within a dialect's own attribute, values have no types.
std::string member_text(const NamedAttribute& member) {
  return member.name + " = " + format_attribute(member.value);
}

std::string value_text(const MlirAttribute& spelling, const AttributeValue& value) {
  const auto type_or = [&](std::string_view otherwise) {
    return spelling.type.empty() ? otherwise : spelling.type;
  };
  const auto enumerator_text = [&](const std::string& word) {
    return fmt::format("#stablehlo<{} {}>", type_or(spelling.field), word);
  };
  return std::visit(
      Overloaded{
          [](bool flag) { return fmt::format("{}", flag); },
          [&](std::int64_t number) { return fmt::format("{} : {}", number, type_or("i64")); },
          [&](double number) { return fmt::format("{} : {}", float_text(number), type_or("f64")); },
          enumerator_text, [](const Dims& list) { return integers_text(list); },
          [](const PaddingPairs& pairs) {
            return fmt::format("dense<{}> : tensor<{}x2xi64>",
                               pairs.empty() ? "" : format_attribute(pairs), pairs.size());
          },
          [&](const Words& words) { return "[" + comma_list(words, enumerator_text) + "]"; },
          [&](const Record& record) {
            return fmt::format("#stablehlo.{}<{}>", type_or(spelling.field),
                               comma_list(record.members, member_text));
          }},
      value);
}

}  // namespace

std::string integers_text(const Dims& list) {
  return fmt::format("array<i64{}{}>", list.empty() ? "" : ": ", comma_list(list));
}

std::string write_attributes(AnyOp op) {
  const OpDefinition& definition = op.definition();
  Fields fields = text_fields_of(op);
  std::ranges::sort(fields, {}, &Field::name);
  std::vector<std::string> entries;
  Record numbers;
  const std::vector<MlirGroup>& groups = implementation_of(definition).mlir.groups;
  for (const MlirGroup& group : groups) {
    if (const std::string text = group.write(op); !text.empty())
      entries.push_back(fmt::format("{} = {}", group.attribute, text));
  }
  for (const Field& field : fields) {
    if (field.is_in_result_type() || field.is_computation() || is_default_choice(definition, field))
      continue;
    const AttributeValue value = value_of(field);
    if (std::ranges::any_of(groups, [&](const MlirGroup& group) {
          return std::ranges::count(group.fields, field.name) > 0;
        }))
      continue;
    if (value == AttributeValue(Words{})) continue;
    if (!field.is_dimension_number()) {
      entries.push_back(
          fmt::format("{} = {}", field.name, value_text(attribute_for(definition, field), value)));
    } else if (value != AttributeValue(Dims{})) {
      numbers.members.push_back({std::string(field.name), value});
    }
  }
  if (!numbers.members.empty()) {
    entries.push_back(fmt::format("{} = {}", implementation_of(definition).mlir.dimension_numbers,
                                  value_text({definition.name}, numbers)));
  }
  return entries.empty() ? "" : " {" + comma_list(entries, std::identity()) + "}";
}

}  // namespace optruth::mlir
