// Which cases a back end has passed, so that a run notices when it stops answering one.
//
// A count could not be checked on a shard, and a glob would also claim cases that are added later.
// So each case has a short mark, which is a hash of its name.
#pragma once

#include <map>
#include <set>
#include <string>

namespace optruth {

class Coverage {
 public:
  // The marks of the cases whose names start with one folder, such as "scatter/".
  using Folders = std::map<std::string, std::set<std::string>>;
  static constexpr std::size_t kMarkLength = 6;

  bool has(const std::string& name) const;
  void add(const std::string& name);
  void remove(const std::string& name);
  // Marks with nothing between them. Throws `malformed`.
  void add_marks(const std::string& folder, std::string_view marks);

  const Folders& folders() const { return folders_; }

 private:
  Folders folders_;
};

}  // namespace optruth
