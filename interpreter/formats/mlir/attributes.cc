#include "interpreter/formats/mlir/attributes.h"

#include <algorithm>
#include <array>

#include "interpreter/eval/implementation.h"
#include "interpreter/formats/scanner.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/types/limits.h"
#include "spec/types/overloaded.h"

namespace optruth::mlir {
namespace {

// "LT", from that or from "#stablehlo<comparison_direction LT>".
std::string enumerator(const Source& source, std::string_view piece) {
  const Pieces words = pieces_inside(source, piece);
  return std::string(words.empty() ? piece : words.back());
}

std::int64_t read_integer_or_flag(Scanner& in) {
  return in.accept("true") ? 1 : in.accept("false") ? 0 : in.integer();
}

void read_nested_integers(Scanner& in, Dims& values) {
  if (!in.next_is('[')) return values.push_back(read_integer_or_flag(in));
  in.list('[', ']', [&] { read_nested_integers(in, values); });
}

PaddingPairs read_padding(const Context& context, const Attribute& attribute) {
  const Dims edges = read_integers(context, attribute);
  if (edges.size() % 2 != 0) fail(ErrorKind::malformed, "padding {} is not in pairs", edges);
  PaddingPairs pairs;
  for (std::size_t i = 0; i < edges.size(); i += 2) pairs.push_back({edges[i], edges[i + 1]});
  return pairs;
}

// A bit pattern in hexadecimal has the width of its own type.
double read_float(const Attribute& attribute) {
  if (!attribute.value.starts_with("0x"))
    return to_double(parse_scalar(attribute.value, DType::f64));
  return to_double(parse_bits(attribute.value, attribute.type == "f32" ? DType::f32 : DType::f64));
}

AttributeValue read_value(const Context& context, const Attribute& attribute, const Field& field) {
  const Source& source = context.source();
  const std::string_view text = attribute.value;
  if (std::holds_alternative<bool*>(field.member)) {
    const bool is_flag = text.empty() || text == "true" || text == "false";
    return is_flag ? AttributeValue(text != "false") : std::string(text);
  }
  if (text.empty()) fail(ErrorKind::malformed, "{} has no value", attribute.name);
  return std::visit(
      Overloaded{[&](Dims*) -> AttributeValue { return read_integers(context, attribute); },
                 [&](std::int64_t*) -> AttributeValue { return read_integer(source, text); },
                 [&](double*) -> AttributeValue { return read_float(attribute); },
                 [&](Padding*) -> AttributeValue { return read_padding(context, attribute); },
                 [&](const Choices&) -> AttributeValue {
                   if (!text.starts_with('['))
                     source.fail_expecting(text.data(), "a list of names");
                   Words words;
                   for (Cursor in(source, text); !in.at_end(); in.accept(","))
                     words.push_back(enumerator(source, in.take("a name")));
                   return words;
                 },
                 [&](const Fields& members) -> AttributeValue {
                   std::vector<Attribute> given;
                   read_dictionary(source, text, false, given);
                   Record record;
                   for (const Attribute& member : given)
                     record.members.push_back(
                         {std::string(member.name), read_value(context, context.resolve(member),
                                                               field_named(members, member.name))});
                   return record;
                 },
                 [&](const auto&) -> AttributeValue { return enumerator(source, text); }},
      field.member);
}

class AttributeReader {
 public:
  AttributeReader(const Context& context, const Operation& operation,
                  const OpDefinition& definition)
      : context_(context),
        operation_(operation),
        op_(definition),
        fields_(text_fields_of(op_)),
        given_(operation.given) {}

  AnyOp read(const Type& result) {
    for (const Attribute& attribute : operation_.attributes) {
      const std::string_view value = context_.resolve(attribute).value;
      if (add_group(attribute)) continue;
      if (!holds_dimension_numbers(value)) {
        add(attribute);
        continue;
      }
      std::vector<Attribute> members;
      read_dictionary(context_.source(), value, false, members);
      for (const Attribute& member : members) add(member);
    }
    for (const Field& field : fields_) {
      if (field.is_in_result_type() && !given_.contains(field.name)) {
        if (field.meaning == Meaning::result_extents && result.is_dynamic)
          fail(ErrorKind::unsupported, "unsupported: {} with a dynamic result", operation_.name);
        given_[std::string(field.name)] = value_in_result_type(field, result.shape);
      }
      // MLIR leaves out a member of the dimension numbers that is 0.
      if (field.meaning == Meaning::index_vector_axis) given_.emplace(field.name, std::int64_t{0});
    }
    reject_slips();
    return decode_op(op_.definition(), given_);
  }

 private:
  static bool is_written(const Field& field) {
    return !field.is_in_result_type() && !field.is_computation();
  }

  bool holds_dimension_numbers(std::string_view value) const {
    const auto is_of = [&](std::string_view dialect) {
      return value.starts_with(fmt::format("#{}.{}<", dialect, op_.name()));
    };
    return !implementation_of(op_).mlir.dimension_numbers.empty() &&
           (is_of("stablehlo") || is_of("mhlo"));
  }

  bool add_group(const Attribute& attribute) {
    const std::vector<MlirGroup>& groups = implementation_of(op_).mlir.groups;
    const auto group = std::ranges::find(groups, attribute.name, &MlirGroup::attribute);
    if (group == groups.end() || group->read == nullptr) return false;
    given_.merge(context_.source().at(attribute.name, [&] {
      return group->read(context_, context_.resolve(attribute), fields_);
    }));
    return true;
  }

  void add(const Attribute& attribute) {
    context_.source().at(attribute.name, [&] {
      const auto field = std::ranges::find_if(fields_, [&](const Field& each) {
        const std::string_view keyword = attribute_for(op_.definition(), each).keyword;
        return is_written(each) &&
               (attribute.name == each.name || (!keyword.empty() && attribute.name == keyword));
      });
      if (field == fields_.end()) {
        if (!attribute.is_discardable) reject(attribute);
        passed_over_.push_back(attribute);
      } else if (!given_
                      .emplace(field->name,
                               read_value(context_, context_.resolve(attribute), *field))
                      .second) {
        fail(ErrorKind::malformed, "{} is given twice", attribute.name);
      }
    });
  }

  // Any name may stand in an op's dictionary. But one that is all but the name of an attribute that
  // the op lacks is surely a slip. So is any near one, if MLIR demands that attribute.
  void reject_slips() const {
    for (const Field& field : fields_) {
      const bool is_demanded =
          field.required || !attribute_for(op_.definition(), field).keyword.empty();
      if (!is_written(field) || given_.contains(field.name)) continue;
      for (const Attribute& attribute : passed_over_) {
        if ((is_demanded ? is_near : is_very_near)(attribute.name, field.name)) reject(attribute);
      }
    }
  }

  [[noreturn]] void reject(const Attribute& attribute) const {
    std::vector<std::string_view> names;
    for (const Field& field : fields_) {
      if (is_written(field)) names.push_back(field.name);
    }
    context_.source().fail(
        attribute.name.data(),
        fmt::format("{}: {}", operation_.name, unknown_word("attribute", attribute.name, names)));
  }

  const Context& context_;
  const Operation& operation_;
  AnyOp op_;
  Fields fields_;
  Attributes given_;
  std::vector<Attribute> passed_over_;
};

}  // namespace

AnyOp read_attributes(const Context& context, const Operation& operation,
                      const OpDefinition& definition, const Type& result) {
  return AttributeReader(context, operation, definition).read(result);
}

Attributes read_members(const Context& context, const Attribute& attribute, const Fields& fields) {
  return read_members_in(context, inside(attribute.value), fields);
}

Attributes read_members_in(const Context& context, std::string_view members, const Fields& fields) {
  std::vector<Attribute> given;
  read_entries(Cursor(context.source(), pieces_of(context.source(), members), members.substr(0, 0)),
               false, given);
  Attributes attributes;
  for (const Attribute& member : given)
    attributes.emplace(member.name, read_value(context, context.resolve(member),
                                               field_named(fields, member.name)));
  return attributes;
}

MlirAttribute attribute_for(const OpDefinition& definition, const Field& field) {
  const std::vector<MlirAttribute>& listed = implementation_of(definition).mlir.attributes;
  const auto found = std::ranges::find(listed, field.name, &MlirAttribute::field);
  return found == listed.end() ? MlirAttribute{field.name} : *found;
}

Dims read_integers(const Context& context, const Attribute& attribute) {
  Dims values;
  if (attribute.value.starts_with("dense")) {
    const Type type = context.read_type(attribute.type);
    if (type.kind != Type::Kind::tensor || !info(type.shape.dtype()).is(kSigned | kPred) ||
        type.shape.elements() > 2 * kMaxRank) {
      fail(ErrorKind::malformed, "{} must be a short list of integers", attribute.name);
    }
    const Tensor tensor = context.read_dense(attribute, type.shape);
    for (std::int64_t i = 0; i < type.shape.elements(); ++i) {
      values.push_back(signed_value(convert(tensor.at(tensor.dims().empty() ? 0 : i), DType::s64)));
    }
    return values;
  }
  Scanner in(context.source(), attribute.value);
  if (in.next_is('[')) {
    read_nested_integers(in, values);
    return values;
  }
  in.expect("array<");
  in.word("a type");
  while (in.accept(values.empty() ? ":" : ",")) values.push_back(read_integer_or_flag(in));
  in.expect(">");
  return values;
}

std::int64_t read_integer(const Source& source, std::string_view piece) {
  Scanner in(source, piece.starts_with('[') ? inside(piece) : piece);
  const std::int64_t value = in.integer();
  in.expect_end();
  return value;
}

}  // namespace optruth::mlir
