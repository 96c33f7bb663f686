#include "interpreter/formats/hlo/attributes.h"
#include "interpreter/formats/writing.h"
#include "spec/types/overloaded.h"

namespace optruth::hlo {
namespace {

// "1_2x3_4", from the columns {1, 3} and {2, 4}.
std::string axes_text(std::initializer_list<Dims> columns) {
  std::string text;
  for (std::size_t axis = 0; axis < columns.begin()->size(); ++axis) {
    for (const Dims& column : columns) {
      if (!text.empty()) text += &column == columns.begin() ? 'x' : '_';
      text += std::to_string(column[axis]);
    }
  }
  return text;
}

std::string window_text(const Attributes& attributes) {
  std::string text;
  for (const auto& [key, field] : {std::pair("size", "window_dimensions"),
                                   {"stride", "window_strides"},
                                   {"lhs_dilate", "base_dilations"},
                                   {"rhs_dilate", "window_dilations"}}) {
    const auto found = attributes.find(field);
    if (found == attributes.end()) continue;
    if (found->second == AttributeValue(Dims{})) return "{}";
    text += fmt::format("{}={} ", key, axes_text({std::get<Dims>(found->second)}));
  }
  Dims low;
  Dims high;
  for (const auto& pair : std::get<PaddingPairs>(attributes.at("padding"))) {
    low.push_back(pair[0]);
    high.push_back(pair[1]);
  }
  return fmt::format("{{{}pad={}}}", text, axes_text({low, high}));
}

std::string slice_text(const Slice& op) {
  std::vector<std::string> ranges;
  for (std::size_t axis = 0; axis < op.strides.size(); ++axis) {
    ranges.push_back(fmt::format("[{}:{}:{}]", op.start_indices[axis], op.limit_indices[axis],
                                 op.strides[axis]));
  }
  return "{" + comma_list(ranges, std::identity()) + "}";
}

// Empty for an attribute that is left out.
std::string value_text(const OpSyntax& written, std::string_view attribute,
                       std::string_view field) {
  const Attributes attributes = attributes_of(written.op);
  if (field == "combiner") return std::string(written.combiner);
  if (field == "select" || field == "comparator") return std::string(written.predicate);
  if (attribute == "window") return window_text(attributes);
  if (const auto* slice = std::get_if<Slice>(&written.op)) return slice_text(*slice);
  if (const auto* pad = std::get_if<Pad>(&written.op)) {
    return axes_text({pad->edge_padding_low, pad->edge_padding_high, pad->interior_padding});
  }
  return std::visit(Overloaded{[](bool flag) { return std::string(flag ? "true" : ""); },
                               [&](std::int64_t number) {
                                 return attribute == "dimensions" ? fmt::format("{{{}}}", number)
                                                                  : std::to_string(number);
                               },
                               [](const std::string& word) { return word == "NOTYPE" ? "" : word; },
                               [&](const Dims& list) {
                                 return list.empty() && field.ends_with("batching_dims")
                                            ? ""
                                            : "{" + comma_list(list) + "}";
                               },
                               [](const PaddingPairs&) { return std::string(); }},
                    attributes.find(field)->second);
}

}  // namespace

std::string write_attributes(const OpSyntax& written) {
  Op op = written.op;
  std::string text;
  std::string_view previous;
  for (const Field& field : fields_of(op)) {
    const std::string_view attribute = attribute_name(row_of(op), field.name);
    if (attribute.empty() || std::exchange(previous, attribute) == attribute) continue;
    const std::string value = value_text(written, attribute, field.name);
    if (!value.empty()) text += fmt::format(", {}={}", attribute, value);
  }
  return text;
}

}  // namespace optruth::hlo
