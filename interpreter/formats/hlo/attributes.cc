#include "interpreter/formats/hlo/attributes.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "interpreter/eval/implementation.h"
#include "interpreter/formats/scanner.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/types/overloaded.h"

namespace optruth::hlo {
namespace {

constexpr auto kAnnotations = std::to_array<std::string_view>(
    {"metadata", "backend_config", "sharding", "frontend_attributes", "control-predecessors",
     "statistics", "origin", "parameter_replication", "result_accuracy",
     "outer_dimension_partitions", "output_to_operand_aliasing", "scheduling_name"});

AttributeValue read_plain(Scanner& in, const Field& field);

Record read_record(Scanner& in, const Fields& members) {
  Record record;
  in.list('{', '}', [&] {
    const std::string_view name = in.word("a name");
    in.expect("=");
    record.members.push_back({std::string(name), read_plain(in, field_named(members, name))});
  });
  return record;
}

AttributeValue read_plain(Scanner& in, const Field& field) {
  return std::visit(
      Overloaded{[&](Dims*) -> AttributeValue { return in.integers('{', '}'); },
                 [&](std::int64_t*) -> AttributeValue {
                   const bool braced = in.accept("{");
                   const std::int64_t value = in.integer();
                   if (braced) in.expect("}");
                   return value;
                 },
                 [&](double*) -> AttributeValue {
                   return to_double(parse_scalar(in.scalar(), DType::f64));
                 },
                 [&](const Choices&) -> AttributeValue {
                   Words words;
                   in.list('{', '}', [&] { words.emplace_back(in.word("a name")); });
                   return words;
                 },
                 [&](const Fields& members) -> AttributeValue { return read_record(in, members); },
                 [&](const auto&) -> AttributeValue {
                   const std::string_view word = in.word("a name");
                   if (word == "true" || word == "false") return word == "true";
                   return std::string(word);
                 }},
      field.member);
}

void read_attribute(const Source& source, std::string_view text, const HloAttribute& spelling,
                    const Field& field, AnyOp& op) {
  Scanner in(source, text);
  const Attributes values = spelling.read != nullptr
                                ? spelling.read(in)
                                : Attributes{{std::string(field.name), read_plain(in, field)}};
  in.expect_end();
  for (const auto& [name, value] : values) set_attribute(op, name, value);
}

void read_from_result(const AnyOp& op, const Field& field, const std::optional<Type>& result) {
  // Of several results, the last is the one that attributes describe.
  const Type* last = !result                    ? nullptr
                     : result->elements.empty() ? &*result
                                                : &result->elements.back();
  if (last == nullptr || last->kind != Type::Kind::tensor)
    fail(ErrorKind::malformed, "{} must declare a tensor type for its result", op.name());
  assign(field, value_in_result_type(field, last->shape));
}

}  // namespace

std::optional<AnyOp> op_of(std::string_view opcode) {
  static const auto ops = [] {
    std::unordered_map<std::string_view, AnyOp> all;
    for (const OpDefinition& definition : registered_ops()) {
      if (definition.availability != Availability::both) continue;
      all.emplace(definition.hlo_name, AnyOp(definition));
      for (const auto& old : implementation_of(definition).hlo.old_opcodes) all.insert(old);
    }
    return all;
  }();
  const auto found = ops.find(opcode);
  return found == ops.end() ? std::nullopt : std::optional(found->second);
}

HloAttribute attribute_for(const AnyOp& op, const Field& field) {
  for (const HloAttribute& spelling : implementation_of(op).hlo.attributes) {
    if (std::ranges::count(spelling.fields, field.name) > 0) return spelling;
  }
  if (field.is_in_result_type()) return {"", {field.name}};
  return {field.is_computation() ? "to_apply" : field.name, {field.name}};
}

void check_attribute_names(const Source& source, const InstructionSyntax& instruction,
                           std::span<const std::string_view> known) {
  for (const AttributeSyntax& attribute : instruction.attributes) {
    if (find_attribute(instruction, attribute.name) != &attribute) {
      source.fail(attribute.name.data(), fmt::format("{} is given twice", attribute.name));
    }
    if (std::ranges::count(known, attribute.name) +
            std::ranges::count(kAnnotations, attribute.name) ==
        0) {
      std::vector<std::string_view> all(known.begin(), known.end());
      all.insert(all.end(), kAnnotations.begin(), kAnnotations.end());
      source.fail(attribute.name.data(),
                  fmt::format("{}: {}", instruction.opcode,
                              unknown_word("attribute", attribute.name, all)));
    }
  }
}

const AttributeSyntax* find_attribute(const InstructionSyntax& instruction, std::string_view name) {
  const auto found = std::ranges::find(instruction.attributes, name, &AttributeSyntax::name);
  return found == instruction.attributes.end() ? nullptr : &*found;
}

std::string_view attribute_text(const InstructionSyntax& instruction, std::string_view name) {
  const AttributeSyntax* attribute = find_attribute(instruction, name);
  if (attribute == nullptr) {
    fail(ErrorKind::malformed, "{}: the attribute {} is missing", instruction.opcode, name);
  }
  return attribute->value;
}

OpSyntax read_op(const Source& source, const InstructionSyntax& instruction, AnyOp op,
                 const std::optional<Type>& result) {
  OpSyntax read{std::move(op)};
  const Fields fields =
      instruction.opcode == read.op.definition().hlo_name ? text_fields_of(read.op) : Fields{};
  std::vector<std::string_view> known;
  for (const Field& field : fields) known.push_back(attribute_for(read.op, field).attribute);
  check_attribute_names(source, instruction, known);

  for (const Field& field : fields) {
    const HloAttribute spelling = attribute_for(read.op, field);
    if (spelling.fields.front() != field.name) continue;
    if (field.is_in_result_type()) {
      read_from_result(read.op, field, result);
    } else if (field.is_computation()) {
      (field.meaning == Meaning::combiner ? read.combiner : read.predicate) =
          attribute_text(instruction, spelling.attribute);
    } else if (field.required || find_attribute(instruction, spelling.attribute) != nullptr) {
      const std::string_view text = attribute_text(instruction, spelling.attribute);
      source.at(text, [&] { read_attribute(source, text, spelling, field, read.op); });
    }
  }
  return read;
}

}  // namespace optruth::hlo
