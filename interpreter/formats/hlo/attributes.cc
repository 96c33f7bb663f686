#include "interpreter/formats/hlo/attributes.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "interpreter/formats/scanner.h"

namespace optruth::hlo {
namespace {

struct Spelling {
  std::string_view op;  // Empty for every op.
  std::string_view field;
  std::string_view attribute;
};

// Where HLO's name is not the field's. The first match holds.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"select_and_scatter", "combiner", "scatter"},
    {"", "combiner", "to_apply"},
    {"", "comparator", "to_apply"},
    {"", "shape", ""},
    {"", "dtype", ""},
    {"", "window_dimensions", "window"},
    {"", "window_strides", "window"},
    {"", "padding", "window"},
    {"", "base_dilations", "window"},
    {"", "window_dilations", "window"},
    {"", "start_indices", "slice"},
    {"", "limit_indices", "slice"},
    {"", "strides", "slice"},
    {"", "edge_padding_low", "padding"},
    {"", "edge_padding_high", "padding"},
    {"", "interior_padding", "padding"},
    {"dynamic_slice", "slice_sizes", "dynamic_slice_sizes"},
    {"", "dimension", "dimensions"},
    {"", "permutation", "dimensions"},
    {"", "broadcast_dimensions", "dimensions"},
    {"", "comparison_direction", "direction"},
    {"", "compare_type", "type"},
});

constexpr auto kAnnotations = std::to_array<std::string_view>(
    {"metadata", "backend_config", "sharding", "frontend_attributes", "control-predecessors",
     "statistics", "origin", "parameter_replication", "result_accuracy",
     "outer_dimension_partitions", "output_to_operand_aliasing", "scheduling_name"});

// Until 2019 each direction had its own opcode.
constexpr auto kOldComparisons = std::to_array<std::pair<std::string_view, Direction>>({
    {"equal-to", Direction::eq},
    {"not-equal-to", Direction::ne},
    {"greater-than-or-equal-to", Direction::ge},
    {"greater-than", Direction::gt},
    {"less-than-or-equal-to", Direction::le},
    {"less-than", Direction::lt},
});

// "1_2x3_4" is {{1, 2}, {3, 4}}; each axis has from `least` to `most` numbers.
std::vector<Dims> read_axes(Scanner& in, std::size_t least, std::size_t most) {
  std::vector<Dims> axes;
  do {
    Dims& numbers = axes.emplace_back(Dims{in.integer()});
    while (numbers.size() < most && in.accept("_")) numbers.push_back(in.integer());
    if (numbers.size() < least) in.fail_expecting("'_' and a number");
  } while (in.accept("x"));
  return axes;
}

Dims column(const std::vector<Dims>& axes, std::size_t position) {
  Dims values;
  for (const Dims& numbers : axes)
    values.push_back(position < numbers.size() ? numbers[position] : 0);
  return values;
}

Attributes read_window(Scanner& in) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {"size", "stride", "lhs_dilate", "rhs_dilate", "pad", "rhs_reversal"});
  constexpr auto kFields = std::to_array<std::string_view>(
      {"window_dimensions", "window_strides", "base_dilations", "window_dilations"});
  Attributes attributes;
  in.expect("{");
  while (!in.accept("}")) {
    const std::string_view key = in.word("a part of the window");
    const auto known = static_cast<std::size_t>(std::ranges::find(kKeys, key) - kKeys.begin());
    if (known == kKeys.size()) in.source().fail(key.data(), unknown_word("window key", key, kKeys));
    in.expect("=");
    if (key == "pad") {
      PaddingPairs pairs;
      for (const Dims& edges : read_axes(in, 2, 2)) pairs.push_back({edges[0], edges[1]});
      attributes["padding"] = pairs;
      continue;
    }
    const Dims values = column(read_axes(in, 1, 1), 0);
    const std::int64_t neutral = key == "rhs_reversal" ? 0 : 1;
    if (key != "size" && std::ranges::count(values, neutral) == std::ssize(values) && known > 1)
      continue;
    if (known >= kFields.size()) fail(ErrorKind::unsupported, "unsupported: a reversed window");
    attributes[std::string(kFields[known])] = values;
  }
  return attributes;
}

// "{[0:4], [1:7:2]}"
Attributes read_slice(Scanner& in) {
  Slice slice;
  in.list('{', '}', [&] {
    in.expect("[");
    slice.start_indices.push_back(in.integer());
    in.expect(":");
    slice.limit_indices.push_back(in.integer());
    slice.strides.push_back(in.accept(":") ? in.integer() : 1);
    in.expect("]");
  });
  return attributes_of(slice);
}

Attributes read_padding(Scanner& in) {
  const std::vector<Dims> axes = read_axes(in, 2, 3);
  return attributes_of(Pad{column(axes, 0), column(axes, 1), column(axes, 2)});
}

AttributeValue read_plain(Scanner& in, const Field& field) {
  if (std::holds_alternative<Dims*>(field.member)) return in.integers('{', '}');
  if (std::holds_alternative<std::int64_t*>(field.member)) {
    const bool braced = in.accept("{");
    const std::int64_t value = in.integer();
    if (braced) in.expect("}");
    return value;
  }
  const std::string_view word = in.word("a name");
  if (word == "true" || word == "false") return word == "true";
  return std::string(word);
}

Attributes read_attribute(const Source& source, const AttributeSyntax& attribute,
                          const Field& field) {
  Scanner in(source, attribute.value);
  Attributes values;
  if (attribute.name == "window") {
    values = read_window(in);
  } else if (attribute.name == "slice") {
    values = read_slice(in);
  } else if (attribute.name == "padding") {
    values = read_padding(in);
  } else {
    values.emplace(field.name, read_plain(in, field));
  }
  in.expect_end();
  return values;
}

void read_from_result(Op& op, const Field& field, const std::optional<Type>& result) {
  if (!result || result->kind != Type::Kind::tensor) {
    fail(ErrorKind::malformed, "{} must declare a tensor type for its result", row_of(op).name);
  }
  if (field.name == "shape") {
    set_attribute(op, field.name, result->shape.dims());
  } else {
    set_attribute(op, field.name, std::string(name(result->shape.dtype())));
  }
}

}  // namespace

std::optional<Op> op_of(std::string_view opcode) {
  static const auto ops = [] {
    std::unordered_map<std::string_view, Op> all;
    for (const OpRow& row : op_table()) all.emplace(row.hlo_name, row.prototype);
    for (const auto& [old, direction] : kOldComparisons) all.emplace(old, Compare{direction});
    return all;
  }();
  const auto found = ops.find(opcode);
  return found == ops.end() ? std::nullopt : std::optional(found->second);
}

std::string_view attribute_name(const OpRow& row, std::string_view field) {
  for (const Spelling& spelling : kSpellings) {
    if (spelling.field == field && (spelling.op.empty() || spelling.op == row.name)) {
      return spelling.attribute;
    }
  }
  return field;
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

OpSyntax read_op(const Source& source, const InstructionSyntax& instruction, Op op,
                 const std::optional<Type>& result) {
  OpSyntax read{std::move(op)};
  const OpRow& row = row_of(read.op);
  const Fields fields = instruction.opcode == row.hlo_name ? fields_of(read.op) : Fields{};
  std::vector<std::string_view> known;
  for (const Field& field : fields) known.push_back(attribute_name(row, field.name));
  check_attribute_names(source, instruction, known);

  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    if (i > 0 && !known[i].empty() && known[i] == known[i - 1]) continue;
    if (known[i].empty()) {
      read_from_result(read.op, field, result);
    } else if (field.name == "combiner") {
      read.combiner = attribute_text(instruction, known[i]);
    } else if (field.name == "select" || field.name == "comparator") {
      read.predicate = attribute_text(instruction, known[i]);
    } else if (field.required || find_attribute(instruction, known[i]) != nullptr) {
      const AttributeSyntax attribute{known[i], attribute_text(instruction, known[i])};
      source.at(attribute.value, [&] {
        for (const auto& [name, value] : read_attribute(source, attribute, field)) {
          set_attribute(read.op, name, value);
        }
      });
    }
  }
  return read;
}

}  // namespace optruth::hlo
