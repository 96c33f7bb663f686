// Strict access to a YAML file: every complaint is `malformed`, and has a line and a column.
#pragma once

#include <yaml-cpp/yaml.h>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spec/types/errors.h"

namespace optruth {

struct YamlEntry {
  YAML::Node key;
  YAML::Node value;
};
using YamlMap = std::map<std::string, YamlEntry, std::less<>>;

class YamlFile {
 public:
  explicit YamlFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const std::vector<YAML::Node>& documents() const { return documents_; }

  // The file that a scalar names, from this one's folder.
  std::filesystem::path linked(const YAML::Node& node, std::string_view what) const {
    return links_.emplace_back(path_.parent_path() / scalar(node, what));
  }
  const std::vector<std::filesystem::path>& links() const { return links_; }

  Location locate(const YAML::Node& node) const;
  // The place of the first character of a scalar, which for `|` is on the next line.
  Location locate_text(const YAML::Node& node) const;
  [[noreturn]] void fail(const YAML::Node& node, std::string message) const;

  // Runs `work`, and gives any error that has no place yet the place of `node`.
  template <class Work>
  auto at(const YAML::Node& node, const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      throw located(error, locate(node));
    }
  }

  // Throws `limit` once aliases have repeated too much. The functions below call it themselves.
  void count_values(const YAML::Node& node, std::int64_t count) const;

  // `what` names the node in messages. A map has its `<<` merges resolved, and no key twice.
  YamlMap map(const YAML::Node& node, std::string_view what) const;
  YamlMap map(const YAML::Node& node, std::string_view what,
              std::span<const std::string_view> known_keys) const;
  // The top of a document, which has the key `format`.
  YamlMap document(const YAML::Node& node, std::string_view what, int format,
                   std::span<const std::string_view> known_keys) const;
  std::vector<YAML::Node> list(const YAML::Node& node, std::string_view what) const;
  const std::string& scalar(const YAML::Node& node, std::string_view what) const;
  bool flag(const YAML::Node& node, std::string_view what) const;
  std::int64_t integer(const YAML::Node& node, std::string_view what) const;
  Dims integers(const YAML::Node& node, std::string_view what) const;

  // `owner` is the node that `map` came from.
  const YAML::Node& required(const YamlMap& map, std::string_view key,
                             const YAML::Node& owner) const;
  // The one entry whose key is among `keys`.
  const YamlMap::value_type& one_of(const YamlMap& map, std::span<const std::string_view> keys,
                                    const YAML::Node& owner) const;

 private:
  void merge(const YAML::Node& node, std::string_view what, YamlMap& entries, int& budget) const;

  std::filesystem::path path_;
  std::string text_;
  std::vector<std::string_view> lines_;
  std::vector<YAML::Node> documents_;
  mutable std::int64_t values_read_ = 0;
  mutable std::vector<std::filesystem::path> links_;
};

// Null if the key is absent.
const YAML::Node* find(const YamlMap& map, std::string_view key);

}  // namespace optruth
