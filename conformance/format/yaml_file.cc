#include "conformance/format/yaml_file.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <sstream>
#include <utility>

#include "interpreter/formats/files.h"
#include "interpreter/formats/wrong_kinds.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

std::string describe(const YAML::Node& node) {
  if (node.IsScalar()) return "'" + excerpt(node.Scalar()) + "'";
  if (node.IsSequence()) return "a list";
  return node.IsMap() ? "a map" : "empty";
}

bool is_indented_with_tab(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos;
}

struct TooDeep : YAML::ParserException {
  using ParserException::ParserException;
};

// Looks over the text before any node is made.
class Guard final : public YAML::EventHandler {
 public:
  void read(const std::string& text) {
    std::istringstream stream(text);
    for (YAML::Parser parser(stream); parser.HandleNextDocument(*this);) {
    }
  }
  const YAML::Mark& last_scalar() const { return last_scalar_; }

  // At a stray comma, yaml-cpp reports empty documents for ever, without moving on.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "stray punctuation");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& /*value*/) override {
    last_scalar_ = mark;
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
    descend(mark);
  }
  void OnSequenceEnd() override { --depth_; }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    descend(mark);
  }
  void OnMapEnd() override { --depth_; }

 private:
  void descend(const YAML::Mark& mark) {
    if (++depth_ > kMaxNesting) throw TooDeep(mark, {});
  }

  int last_start_ = -1;
  int depth_ = 0;
  YAML::Mark last_scalar_;
};

std::vector<YAML::Node> load_documents(const std::string& text) {
  // yaml-cpp lets an open quote swallow the rest of a text that ends with a line break.
  const std::string trimmed = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  try {
    Guard().read(trimmed);
  } catch (const YAML::ParserException& error) {
    if (error.msg != YAML::ErrorMsg::EOF_IN_SCALAR) throw;
    Guard guard;
    guard.read(trimmed + "\n");
    throw YAML::ParserException(guard.last_scalar(), "this quote is never closed");
  }
  return YAML::LoadAll(text);
}

}  // namespace

YamlFile::YamlFile(std::filesystem::path path) : path_(std::move(path)), text_(read_file(path_)) {
  refuse_compressed(text_, {path_.string()});
  if (text_.starts_with("```")) refuse_wrapped(text_, {path_.string(), 1, 1});
  for (const auto line : std::views::split(text_, '\n'))
    lines_.emplace_back(line.begin(), line.end());
  const auto place = [&](const YAML::Mark& mark) {
    return Location{path_.string(), mark.line + 1, mark.column + 1};
  };
  try {
    for (const YAML::Node& document : load_documents(text_)) {
      if (!document.IsNull()) documents_.push_back(document);
    }
  } catch (const TooDeep& error) {
    throw Error(ErrorKind::limit,
                fmt::format("lists and maps nest past the nesting limit of {}", kMaxNesting), {},
                place(error.mark));
  } catch (const YAML::Exception& error) {
    const auto line = static_cast<std::size_t>(error.mark.line);
    if (line < lines_.size() && lines_[line].starts_with("```"))
      refuse_wrapped(lines_[line], place(error.mark));
    const std::string cause = line < lines_.size() && is_indented_with_tab(lines_[line])
                                  ? "the line is indented with a tab, where spaces are needed"
                                  : error.msg;
    throw Error(ErrorKind::malformed, "this is not YAML: " + cause, {}, place(error.mark));
  }
}

Location YamlFile::locate(const YAML::Node& node) const {
  return {path_.string(), node.Mark().line + 1, node.Mark().column + 1};
}

Location YamlFile::locate_text(const YAML::Node& node) const {
  Location location = locate(node);
  const auto next = static_cast<std::size_t>(location.line);
  if (next >= lines_.size() ||
      lines_[next - 1].find('|', location.column - 1) == std::string::npos) {
    return location;
  }
  ++location.line;
  for (const std::string_view line : std::span(lines_).subspan(next)) {
    const std::size_t indent = line.find_first_not_of(" \r");
    if (indent == std::string_view::npos) continue;
    location.column = static_cast<std::int64_t>(indent) + 1;
    break;
  }
  return location;
}

void YamlFile::fail(const YAML::Node& node, std::string message) const {
  throw Error(ErrorKind::malformed, std::move(message), {}, locate(node));
}

void YamlFile::count_values(const YAML::Node& node, std::int64_t count) const {
  values_read_ += count;
  // Without aliases, no text is read more than twice.
  if (values_read_ > 2 * std::ssize(text_) + kMaxRepeatedValues) {
    values_read_ -= count;
    throw Error(ErrorKind::limit,
                fmt::format("the aliases of this file repeat more than the limit of {} values",
                            kMaxRepeatedValues),
                {}, locate(node));
  }
}

void YamlFile::merge(const YAML::Node& node, std::string_view what, YamlMap& entries,
                     int& budget) const {
  if (!node.IsMap()) fail(node, fmt::format("{} must be a map, but is {}", what, describe(node)));
  if (--budget < 0) {
    throw Error(ErrorKind::limit,
                fmt::format("a map merges more than the limit of {} others", kMaxNesting), {},
                locate(node));
  }
  count_values(node, 1 + static_cast<std::int64_t>(node.size()));
  std::set<std::string_view> seen;
  std::vector<YAML::Node> merged;
  for (const auto& entry : node) {
    const std::string& key = scalar(entry.first, "a key");
    if (!seen.insert(key).second)
      fail(entry.first, fmt::format("the key '{}' is given twice", excerpt(key)));
    if (key != "<<") {
      entries.emplace(key, YamlEntry{entry.first, entry.second});
    } else if (entry.second.IsSequence()) {
      for (const YAML::Node& other : entry.second) merged.push_back(other);
    } else {
      merged.push_back(entry.second);
    }
  }
  for (const YAML::Node& other : merged) merge(other, "what << merges", entries, budget);
}

YamlMap YamlFile::map(const YAML::Node& node, std::string_view what) const {
  YamlMap entries;
  int budget = kMaxNesting;
  merge(node, what, entries, budget);
  return entries;
}

YamlMap YamlFile::map(const YAML::Node& node, std::string_view what,
                      std::span<const std::string_view> known_keys) const {
  YamlMap entries = map(node, what);
  for (const auto& [key, entry] : entries) {
    if (std::ranges::count(known_keys, key) == 0)
      fail(entry.key, unknown_word("key", key, known_keys));
  }
  return entries;
}

YamlMap YamlFile::document(const YAML::Node& node, std::string_view what, int format,
                           std::span<const std::string_view> known_keys) const {
  // The format comes first, since a later one may have keys that this release does not know.
  const YamlMap all = map(node, what);
  if (const YAML::Node* stated = find(all, "format");
      stated != nullptr && integer(*stated, "format") != format) {
    fail(*stated, fmt::format("format {} is unknown; this release reads format {}",
                              stated->Scalar(), format));
  }
  YamlMap keys = map(node, what, known_keys);
  required(keys, "format", node);
  return keys;
}

std::vector<YAML::Node> YamlFile::list(const YAML::Node& node, std::string_view what) const {
  if (!node.IsSequence())
    fail(node, fmt::format("{} must be a list, but is {}", what, describe(node)));
  count_values(node, static_cast<std::int64_t>(node.size()));
  return {node.begin(), node.end()};
}

const std::string& YamlFile::scalar(const YAML::Node& node, std::string_view what) const {
  if (!node.IsScalar()) {
    fail(node, fmt::format("{} must be a single value, but is {}", what, describe(node)));
  }
  constexpr std::int64_t kBytesPerValue = 16;
  count_values(node, std::ssize(node.Scalar()) / kBytesPerValue);
  return node.Scalar();
}

bool YamlFile::flag(const YAML::Node& node, std::string_view what) const {
  bool value = false;
  if (!YAML::convert<bool>::decode(node, value))
    fail(node, fmt::format("{} must be true or false, but is {}", what, describe(node)));
  return value;
}

std::int64_t YamlFile::integer(const YAML::Node& node, std::string_view what) const {
  const std::string& text = scalar(node, what);
  try {
    return signed_value(parse_scalar(text, DType::s64));
  } catch (const Error&) {
    fail(node, fmt::format("{} must be a 64-bit integer, but is {}", what, describe(node)));
  }
}

Dims YamlFile::integers(const YAML::Node& node, std::string_view what) const {
  Dims values;
  for (const YAML::Node& item : list(node, what)) {
    values.push_back(integer(item, fmt::format("an entry of {}", what)));
  }
  return values;
}

const YAML::Node& YamlFile::required(const YamlMap& map, std::string_view key,
                                     const YAML::Node& owner) const {
  const YAML::Node* value = find(map, key);
  if (value == nullptr) fail(owner, fmt::format("the key '{}' is missing", key));
  return *value;
}

const YamlMap::value_type& YamlFile::one_of(const YamlMap& map,
                                            std::span<const std::string_view> keys,
                                            const YAML::Node& owner) const {
  const YamlMap::value_type* chosen = nullptr;
  for (const auto& entry : map) {
    if (std::ranges::count(keys, entry.first) == 0) continue;
    if (chosen != nullptr) {
      fail(entry.second.key,
           fmt::format("give '{}' or '{}', not both", chosen->first, entry.first));
    }
    chosen = &entry;
  }
  if (chosen == nullptr)
    fail(owner, fmt::format("one of these keys is needed: {}", fmt::join(keys, ", ")));
  return *chosen;
}

const YAML::Node* find(const YamlMap& map, std::string_view key) {
  const auto entry = map.find(key);
  return entry == map.end() ? nullptr : &entry->second.value;
}

}  // namespace optruth
