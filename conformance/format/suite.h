// Finding the cases of a run.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "conformance/format/case.h"

namespace optruth {

// A bad case or file is an entry in `errors`, and does not keep the others from being read.
struct Suite {
  std::vector<Case> cases;
  std::vector<Error> errors;
  std::set<std::string> names;  // Of every case that was read, whether it is to run or not.
  std::vector<std::filesystem::path> files;  // All that were read, tensors too.
};

// A folder that comes with the running program: "cases" or "adapters".
std::filesystem::path bundled(std::string_view folder);

// Each path is a file, or a folder that is searched in the order of its names.
Suite load_suite(std::span<const std::filesystem::path> paths, const Limits& limits = {});

bool holds_cases(const std::filesystem::path& folder);

// In a glob, `*` matches `/` too.
bool matches_any(const std::string& name, std::span<const std::string> globs);

// The glob that matches just this name.
std::string glob_for(const std::string& name);

// Keeps the cases whose name matches any of the globs.
void filter_cases(Suite& suite, std::span<const std::string> globs);

}  // namespace optruth
