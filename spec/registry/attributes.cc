#include "spec/registry/attributes.h"

#include <algorithm>
#include <cctype>

#include "spec/registry/definition.h"
#include "spec/types/element_type.h"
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

double decode_float(const Field& field, const AttributeValue& value) {
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr ? static_cast<double>(*whole)
                          : value_as<double>(field, value, "a number");
}

Dims decode_choices(const Field& field, const Choices& choices, const AttributeValue& value) {
  Dims numbers;
  if (value == AttributeValue(Dims{})) return numbers;
  for (const std::string& word : value_as<Words>(field, value, "a list of names"))
    numbers.push_back(position_of_name(field.name, word, choices.words));
  return numbers;
}

void assign_record(const Field& field, const Fields& members, const AttributeValue& value) {
  const Record& record = value_as<Record>(field, value, "a map of names to values");
  try {
    for (const NamedAttribute& given : record.members)
      assign(field_named(members, given.name), given.value);
    for (const Field& member : members) {
      if (member.required &&
          std::ranges::count(record.members, member.name, &NamedAttribute::name) == 0)
        fail(ErrorKind::malformed, "the attribute {} is missing", member.name);
    }
  } catch (const Error& error) {
    throw within(error, field.name);
  }
}

void set_field(const AnyOp& op, const Fields& fields, std::string_view name,
               const AttributeValue& value) {
  try {
    assign(field_named(fields, name), value);
  } catch (const Error& error) {
    throw within(error, op.name());
  }
}

void require_fields(const AnyOp& op, const Fields& fields, const Attributes& given) {
  for (const Field& field : fields) {
    if (field.required && !given.contains(field.name)) {
      fail(ErrorKind::malformed, "{}: the attribute {} is missing", op.name(), field.name);
    }
  }
}

}  // namespace

Fields fields_of(AnyOp& op) {
  if (op.definition().fields == nullptr) return {};
  Fields fields = op.definition().fields(op);
  std::erase_if(fields, [](const Field& field) {
    return field.meaning == Meaning::extents_from_input || field.meaning == Meaning::nonzero_count;
  });
  return fields;
}

Fields text_fields_of(AnyOp& op) {
  Fields fields = fields_of(op);
  std::erase_if(fields, [](const Field& field) { return field.meaning == Meaning::accumulator; });
  return fields;
}

const Field& field_named(const Fields& fields, std::string_view name) {
  const auto field = std::ranges::find(fields, name, &Field::name);
  if (field != fields.end()) return *field;
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  throw Error(ErrorKind::malformed, unknown_word("attribute", name, names));
}

AttributeValue value_of(const Field& field) {
  const auto word = [&](std::string_view name) {
    std::string text(name);
    if (field.upper_case) std::ranges::transform(text, text.begin(), ::toupper);
    return text;
  };
  return std::visit(
      Overloaded{[](auto* plain) -> AttributeValue { return *plain; },
                 [&](Padding* padding) -> AttributeValue {
                   if (auto* pairs = std::get_if<PaddingPairs>(padding)) return *pairs;
                   return word(name_of(std::get<PaddingMode>(*padding)));
                 },
                 [&](DType* dtype) -> AttributeValue { return word(name(*dtype)); },
                 [&](std::optional<DType>* dtype) -> AttributeValue {
                   return word(*dtype ? name(**dtype) : kUnset);
                 },
                 [&](const Choice& choice) -> AttributeValue {
                   return word(choice.words[*choice.number]);
                 },
                 [&](const Choices& choices) -> AttributeValue {
                   Words words;
                   for (const std::int64_t number : choices.get())
                     words.push_back(word(choices.words[number]));
                   return words;
                 },
                 [](const Fields& members) -> AttributeValue {
                   Record record;
                   for (const Field& member : members)
                     record.members.push_back({std::string(member.name), value_of(member)});
                   return record;
                 }},
      field.member);
}

AttributeValue default_of(const OpDefinition& definition, const Field& field) {
  AnyOp plain(definition);
  return value_of(field_named(fields_of(plain), field.name));
}

AttributeValue value_in_result_type(const Field& field, const Shape& result) {
  if (field.meaning == Meaning::result_extents) return result.dims();
  return std::string(name(result.dtype()));
}

bool is_default_choice(const OpDefinition& definition, const Field& field) {
  return !field.required && std::holds_alternative<Choice>(field.member) &&
         default_of(definition, field) == value_of(field);
}

void assign(const Field& field, const AttributeValue& value) {
  const auto word = [&] { return value_as<std::string>(field, value, "a name"); };
  std::visit(
      Overloaded{
          [&](bool* flag) { *flag = value_as<bool>(field, value, "true or false"); },
          [&](std::int64_t* number) {
            *number = value_as<std::int64_t>(field, value, "an integer");
          },
          [&](double* number) { *number = decode_float(field, value); },
          [&](Dims* list) { *list = value_as<Dims>(field, value, "a list of integers"); },
          [&](Padding* padding) { *padding = decode_padding(field, value); },
          [&](DType* dtype) { *dtype = parse_dtype(word()); },
          [&](std::optional<DType>* dtype) {
            *dtype = word() == kUnset ? std::nullopt : std::optional(parse_dtype(word()));
          },
          [&](const Choice& choice) {
            *choice.number = position_of_name(field.name, word(), choice.words);
          },
          [&](const Choices& choices) { choices.set(decode_choices(field, choices, value)); },
          [&](const Fields& members) { assign_record(field, members, value); }},
      field.member);
}

void set_attribute(AnyOp& op, std::string_view name, const AttributeValue& value) {
  set_field(op, fields_of(op), name, value);
}

void require_attributes(AnyOp op, const Attributes& given) {
  require_fields(op, fields_of(op), given);
}

AnyOp decode_op(const OpDefinition& definition, const Attributes& attributes) {
  AnyOp op(definition);
  const Fields fields = fields_of(op);
  for (const auto& [name, value] : attributes) set_field(op, fields, name, value);
  require_fields(op, fields, attributes);
  return op;
}

Attributes attributes_of(AnyOp op) {
  Attributes attributes;
  for (const Field& field : fields_of(op)) {
    if (!field.is_unset()) attributes.emplace(field.name, value_of(field));
  }
  return attributes;
}

bool has_attribute(const OpDefinition& definition, Meaning meaning) {
  return definition.meanings.test(static_cast<std::size_t>(meaning));
}

std::optional<Field> field_with(AnyOp& op, Meaning meaning) {
  if (!has_attribute(op.definition(), meaning)) return std::nullopt;
  Fields fields = op.definition().fields(op);
  return std::move(*std::ranges::find(fields, meaning, &Field::meaning));
}

bool is_set(const AnyOp& op, Meaning flag) {
  const bool* member = find_attribute<bool>(op, flag);
  return member != nullptr && *member;
}

std::optional<DType> accumulator_of(const AnyOp& op) {
  const auto* member = find_attribute<std::optional<DType>>(op, Meaning::accumulator);
  return member == nullptr ? std::nullopt : *member;
}

Combiner named_combiner_of(const AnyOp& op) {
  const auto* combiner = find_attribute<Combiner>(op, Meaning::combiner);
  return combiner == nullptr ? Combiner::replace : *combiner;
}

Direction named_comparison_of(const AnyOp& op) {
  return *find_attribute<Direction>(op, Meaning::comparison);
}

}  // namespace optruth
