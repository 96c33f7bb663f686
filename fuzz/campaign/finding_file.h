#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fuzz/campaign/findings.h"

namespace optruth::fuzz {

struct Discovery {
  const Declarations& backend;
  std::uint64_t seed;
  std::int64_t number;
  bool is_strict;
  bool is_shrunk = false;
  std::string remark{};
};

// Writes a case file that `optruth check` replays, with its program text beside it, under a name
// that no file has. Returns the paths of the files, the case file last.
std::vector<std::filesystem::path> save_finding(const std::filesystem::path& folder,
                                                const Failure& failure, const Discovery& from);

}  // namespace optruth::fuzz
