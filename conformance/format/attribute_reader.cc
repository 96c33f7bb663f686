#include "conformance/format/attribute_reader.h"

#include <cctype>

#include "spec/types/limits.h"

namespace optruth {
namespace {

bool is_word(const YAML::Node& node) {
  return node.IsScalar() && !node.Scalar().empty() &&
         std::isalpha(static_cast<unsigned char>(node.Scalar()[0])) != 0;
}

AttributeValue read_scalar_attribute(const YamlFile& file, const YAML::Node& node,
                                     std::string_view name) {
  const std::string& text = file.scalar(node, name);
  if (bool flag = false; YAML::convert<bool>::decode(node, flag)) return flag;
  if (is_word(node)) return text;
  const bool looks_like_float = text.find_first_of(".eE") != std::string::npos;
  if (double number = 0; looks_like_float && YAML::convert<double>::decode(node, number))
    return number;
  return file.integer(node, name);
}

AttributeValue read_list_attribute(const YamlFile& file, const YAML::Node& node,
                                   std::string_view name) {
  if (node.size() > 0 && is_word(node[0])) {
    Words words;
    for (const YAML::Node& item : file.list(node, name)) words.push_back(file.scalar(item, name));
    return words;
  }
  if (node.size() == 0 || !node[0].IsSequence()) return file.integers(node, name);
  PaddingPairs pairs;
  for (const YAML::Node& item : node) {
    const Dims pair = file.integers(item, fmt::format("a pair of {}", name));
    if (pair.size() != 2) file.fail(item, fmt::format("a pair of {} must be [low, high]", name));
    pairs.push_back({pair[0], pair[1]});
  }
  return pairs;
}

// An alias can make a map hold itself.
AttributeValue read_nested_attribute(const YamlFile& file, const YAML::Node& node,
                                     std::string_view name, int depth) {
  if (node.IsSequence()) return read_list_attribute(file, node, name);
  if (!node.IsMap()) return read_scalar_attribute(file, node, name);
  if (depth == kMaxNesting) {
    throw Error(ErrorKind::limit,
                fmt::format("{} nests past the nesting limit of {}", name, kMaxNesting), {},
                file.locate(node));
  }
  Record record;
  for (const auto& [key, entry] : file.map(node, name))
    record.members.push_back({key, read_nested_attribute(file, entry.value, key, depth + 1)});
  return record;
}

}  // namespace

AttributeValue read_attribute(const YamlFile& file, const YAML::Node& node, std::string_view name) {
  return read_nested_attribute(file, node, name, 0);
}

}  // namespace optruth
