#include "interpreter/formats/hlo/attributes.h"
#include "interpreter/formats/writing.h"
#include "spec/types/overloaded.h"

namespace optruth::hlo {
namespace {

std::string plain_text(const AttributeValue& value) {
  return std::visit(
      Overloaded{[](const Dims& list) { return "{" + comma_list(list) + "}"; },
                 [](const Words& words) { return "{" + comma_list(words, std::identity()) + "}"; },
                 [](const Record& record) {
                   return "{" +
                          comma_list(record.members,
                                     [](const NamedAttribute& member) {
                                       return member.name + "=" + plain_text(member.value);
                                     }) +
                          "}";
                 },
                 [&](const auto&) { return format_attribute(value); }},
      value);
}

// Older releases of XLA know neither batching axes nor every flag.
bool is_left_out(const AnyOp& op, const Field& field) {
  const bool is_batching = field.meaning == Meaning::operand_batching_axes ||
                           field.meaning == Meaning::indices_batching_axes;
  const AttributeValue value = value_of(field);
  return (is_batching && value == AttributeValue(Dims{})) ||
         (!field.required && value == AttributeValue(false)) ||
         is_default_choice(op.definition(), field);
}

// Empty for an attribute that is left out.
std::string value_text(const OpSyntax& written, const HloAttribute& spelling, const Field& field) {
  if (field.is_computation())
    return std::string(field.meaning == Meaning::combiner ? written.combiner : written.predicate);
  if (spelling.write != nullptr) return spelling.write(written.op);
  if (is_left_out(written.op, field)) return "";
  const AttributeValue value = value_of(field);
  // `dimensions` is a list, even where an op takes one axis.
  const auto* axis = std::get_if<std::int64_t>(&value);
  return plain_text(axis != nullptr && spelling.attribute == "dimensions" ? Dims{*axis} : value);
}

}  // namespace

std::string write_attributes(const OpSyntax& written) {
  AnyOp op = written.op;
  std::string text;
  for (const Field& field : text_fields_of(op)) {
    const HloAttribute spelling = attribute_for(op, field);
    if (field.is_in_result_type() || spelling.fields.front() != field.name) continue;
    const std::string value = value_text(written, spelling, field);
    if (!value.empty()) text += fmt::format(", {}={}", spelling.attribute, value);
  }
  return text;
}

}  // namespace optruth::hlo
