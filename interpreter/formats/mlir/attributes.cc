#include "interpreter/formats/mlir/attributes.h"

#include <algorithm>
#include <array>

#include "interpreter/formats/scanner.h"
#include "spec/types/limits.h"

namespace optruth::mlir {
namespace {

// The keys of the pretty forms, and the fields that each may mean.
constexpr auto kShortNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"dims", "broadcast_dimensions"},
    {"dims", "permutation"},
    {"dims", "dimensions"},
    {"dim", "dimension"},
    {"dim", "iota_dimension"},
    {"sizes", "slice_sizes"},
    {"low", "edge_padding_low"},
    {"high", "edge_padding_high"},
    {"interior", "interior_padding"},
});

bool comes_from_text(const Field& field) {
  return field.name != "shape" && field.name != "dtype" && field.name != "combiner" &&
         field.name != "select" && field.name != "comparator";
}

const Field* field_named(const Fields& fields, std::string_view name) {
  for (const Field& field : fields) {
    const bool is_short = std::ranges::count(kShortNames, std::pair(name, field.name)) > 0;
    if (comes_from_text(field) && (field.name == name || is_short)) return &field;
  }
  return nullptr;
}

// Any name may stand in a dictionary, but one that starts like a field's is more likely a slip.
void reject_unknown(const Operation& operation, const Attribute& attribute, const Fields& fields) {
  constexpr std::size_t kTellingLength = 5;
  std::vector<std::string_view> names;
  bool looks_known = false;
  for (const Field& field : fields) {
    if (!comes_from_text(field)) continue;
    names.push_back(field.name);
    looks_known |= attribute.name.starts_with(field.name.substr(0, kTellingLength)) &&
                   attribute.name.size() <= field.name.size() + 2;
  }
  if (attribute.is_discardable && !looks_known) return;
  fail(ErrorKind::malformed, "{}: {}", operation.name,
       unknown_word("attribute", attribute.name, names));
}

AttributeValue read_value(const Context& context, const Attribute& attribute, const Field& field) {
  if (std::holds_alternative<bool*>(field.member)) {
    const bool is_flag =
        attribute.value.empty() || attribute.value == "true" || attribute.value == "false";
    return is_flag ? AttributeValue(attribute.value != "false") : std::string(attribute.value);
  }
  if (attribute.value.empty()) fail(ErrorKind::malformed, "{} has no value", attribute.name);
  if (std::holds_alternative<Dims*>(field.member)) return read_integers(context, attribute);
  if (std::holds_alternative<std::int64_t*>(field.member)) {
    return read_integer(context.source(), attribute.value);
  }
  if (std::holds_alternative<Padding*>(field.member)) {
    const Dims edges = read_integers(context, attribute);
    if (edges.size() % 2 != 0) fail(ErrorKind::malformed, "padding {} is not in pairs", edges);
    PaddingPairs pairs;
    for (std::size_t i = 0; i < edges.size(); i += 2) pairs.push_back({edges[i], edges[i + 1]});
    return pairs;
  }
  // "#stablehlo<comparison_direction LT>"
  const Pieces words = pieces_inside(context.source(), attribute.value);
  return std::string(words.empty() ? attribute.value : words.back());
}

// "[0:4, 1:7:2]"
Attributes read_ranges(const Source& source, std::string_view piece) {
  Slice slice;
  Scanner in(source, piece);
  in.list('[', ']', [&] {
    slice.start_indices.push_back(in.integer());
    in.expect(":");
    slice.limit_indices.push_back(in.integer());
    slice.strides.push_back(in.accept(":") ? in.integer() : 1);
  });
  return attributes_of(slice);
}

Attributes read_unnamed(const Source& source, const Pieces& pieces, const Op& op) {
  Attributes given;
  std::size_t taken = 0;
  if (std::holds_alternative<Slice>(op) && !pieces.empty())
    given = read_ranges(source, pieces[taken++]);
  if (std::holds_alternative<Compare>(op)) {
    for (const char* name : {"comparison_direction", "compare_type"}) {
      if (taken < pieces.size()) given[name] = std::string(pieces[taken++]);
    }
  }
  if (taken < pieces.size())
    source.fail_expecting(pieces[taken].data(), "an operand or an attribute");
  return given;
}

}  // namespace

Op read_attributes(const Context& context, const Operation& operation, Op op, const Type& result) {
  Attributes given = read_unnamed(context.source(), operation.unnamed, op);
  const Fields fields = fields_of(op);
  for (const Attribute& attribute : operation.attributes) {
    if (attribute.name == "applies") continue;
    context.source().at(attribute.name, [&] {
      const Field* field = field_named(fields, attribute.name);
      if (field == nullptr) return reject_unknown(operation, attribute, fields);
      if (!given.emplace(field->name, read_value(context, context.resolve(attribute), *field))
               .second) {
        fail(ErrorKind::malformed, "{} is given twice", attribute.name);
      }
    });
  }
  for (const Field& field : fields) {
    if (field.name == "shape") given["shape"] = result.shape.dims();
    if (field.name == "dtype") given["dtype"] = std::string(name(result.shape.dtype()));
    // MLIR leaves out a member of the dimension numbers that is 0.
    if (field.name == "index_vector_dim") given.emplace(field.name, std::int64_t{0});
  }
  return decode_op(row_of(op), given);
}

Dims read_integers(const Context& context, const Attribute& attribute) {
  Dims values;
  if (attribute.value.starts_with("dense")) {
    const Type type = context.read_type(attribute.type);
    if (type.kind != Type::Kind::tensor || !info(type.shape.dtype()).is(kSigned) ||
        type.shape.elements() > 2 * kMaxRank) {
      fail(ErrorKind::malformed, "{} must be a short list of integers", attribute.name);
    }
    const Tensor tensor = context.read_dense(attribute, type.shape);
    for (std::int64_t i = 0; i < type.shape.elements(); ++i) {
      values.push_back(signed_value(tensor.at(tensor.dims().empty() ? 0 : i)));
    }
    return values;
  }
  if (attribute.value.starts_with('['))
    return Scanner(context.source(), attribute.value).integers('[', ']');
  Scanner in(context.source(), attribute.value);
  in.expect("array<");
  in.word("a type");
  while (in.accept(values.empty() ? ":" : ",")) values.push_back(in.integer());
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
