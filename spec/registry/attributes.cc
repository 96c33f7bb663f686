#include "spec/registry/attributes.h"

#include <algorithm>
#include <cctype>

#include "spec/registry/registry.h"
#include "spec/types/element_type.h"
#include "spec/types/names.h"
#include "spec/types/overloaded.h"

namespace optruth {
namespace {

template <class T>
const T& value_as(const Field& field, const AttributeValue& value, std::string_view wanted) {
  const T* held = std::get_if<T>(&value);
  if (held == nullptr) {
    fail(ErrorKind::malformed, "{} must be {}, not {}", field.name, wanted,
         excerpt(format_attribute(value)));
  }
  return *held;
}

Padding decode_padding(const Field& field, const AttributeValue& value) {
  if (const auto* word = std::get_if<std::string>(&value)) {
    return parse_name<PaddingMode>(field.name, *word);
  }
  if (value == AttributeValue(Dims{})) return PaddingPairs{};
  return value_as<PaddingPairs>(field, value, "valid, same or [[low, high], ...]");
}

void assign(const Field& field, const AttributeValue& value) {
  const auto word = [&] { return value_as<std::string>(field, value, "a name"); };
  std::visit(
      Overloaded{[&](bool* flag) { *flag = value_as<bool>(field, value, "true or false"); },
                 [&](std::int64_t* number) {
                   *number = value_as<std::int64_t>(field, value, "an integer");
                 },
                 [&](Dims* list) { *list = value_as<Dims>(field, value, "a list of integers"); },
                 [&](Padding* padding) { *padding = decode_padding(field, value); },
                 [&](DType* dtype) { *dtype = parse_dtype(word()); },
                 [&]<class Enum>(Enum* choice) { *choice = parse_name<Enum>(field.name, word()); }},
      field.member);
}

AttributeValue value_of(const Field& field) {
  const auto word = [&](std::string_view name) -> AttributeValue {
    std::string text(name);
    if (field.upper_case) std::ranges::transform(text, text.begin(), ::toupper);
    return text;
  };
  return std::visit(Overloaded{[](bool* flag) -> AttributeValue { return *flag; },
                               [](std::int64_t* number) -> AttributeValue { return *number; },
                               [](Dims* list) -> AttributeValue { return *list; },
                               [&](Padding* padding) -> AttributeValue {
                                 if (auto* pairs = std::get_if<PaddingPairs>(padding))
                                   return *pairs;
                                 return word(name_of(std::get<PaddingMode>(*padding)));
                               },
                               [&](DType* dtype) { return word(name(*dtype)); },
                               [&](auto* choice) { return word(name_of(*choice)); }},
                    field.member);
}

void set_field(const Op& op, const Fields& fields, std::string_view name,
               const AttributeValue& value) {
  const auto field = std::ranges::find(fields, name, &Field::name);
  try {
    if (field == fields.end()) {
      std::vector<std::string_view> names(fields.size());
      std::ranges::transform(fields, names.begin(), &Field::name);
      throw Error(ErrorKind::malformed, unknown_word("attribute", name, names));
    }
    assign(*field, value);
  } catch (const Error& error) {
    throw within(error, row_of(op).name);
  }
}

void require_fields(const Op& op, const Fields& fields, const Attributes& given) {
  for (const Field& field : fields) {
    if (field.required && !given.contains(field.name)) {
      fail(ErrorKind::malformed, "{}: the attribute {} is missing", row_of(op).name, field.name);
    }
  }
}

}  // namespace

void set_attribute(Op& op, std::string_view name, const AttributeValue& value) {
  set_field(op, fields_of(op), name, value);
}

void require_attributes(Op op, const Attributes& given) {
  require_fields(op, fields_of(op), given);
}

Op decode_op(const OpRow& row, const Attributes& attributes) {
  Op op = row.prototype;
  const Fields fields = fields_of(op);
  for (const auto& [name, value] : attributes) set_field(op, fields, name, value);
  require_fields(op, fields, attributes);
  return op;
}

Attributes attributes_of(Op op) {
  Attributes attributes;
  for (const Field& field : fields_of(op)) attributes.emplace(field.name, value_of(field));
  return attributes;
}

std::string format_attribute(const AttributeValue& value) {
  return std::visit(Overloaded{[](const PaddingPairs& pairs) {
                                 std::string text;
                                 for (const auto& pair : pairs) {
                                   text += (text.empty() ? "" : ",") + to_string(pair);
                                 }
                                 return "[" + text + "]";
                               },
                               [](const auto& plain) { return fmt::format("{}", plain); }},
                    value);
}

}  // namespace optruth
