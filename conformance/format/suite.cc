#include "conformance/format/suite.h"

#include <fnmatch.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>
#include <unordered_map>

#include "conformance/format/case_reader.h"
#include "conformance/format/test_file.h"

namespace optruth {
namespace {

namespace fs = std::filesystem;

Error unreadable(const fs::path& path, const std::error_code& cause) {
  return {ErrorKind::malformed, "cannot read: " + cause.message(), "", Location{path.string()}};
}

std::string extension_of(const fs::path& path) {
  return boost::algorithm::to_lower_copy(path.extension().string());
}

void list_folder(const fs::path& folder, std::vector<fs::path>& files, Suite& suite) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    const std::string extension = extension_of(*entry);
    // Editors and archivers leave hidden companions, such as ._cases.yaml.
    const bool hidden = entry->path().filename().string().starts_with('.');
    std::error_code ignored;
    if (entry->is_directory(ignored)) {
      if (!entry->is_symlink(ignored)) list_folder(*entry, files, suite);
    } else if (!hidden && (extension == ".yaml" || extension == ".yml" || extension == ".mlir")) {
      files.push_back(*entry);
    }
  }
  if (error) suite.errors.push_back(unreadable(folder, error));
}

std::vector<fs::path> files_under(const fs::path& path, Suite& suite) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  const std::size_t errors = suite.errors.size();
  list_folder(path, files, suite);
  if (files.empty() && suite.errors.size() == errors)
    throw Error(ErrorKind::malformed, "this folder holds no case files", {}, {path.string()});
  std::ranges::sort(files);
  return files;
}

void reject_repeated_names(Suite& suite) {
  std::unordered_map<std::string, Location> first_seen;
  std::erase_if(suite.cases, [&](const Case& test) {
    const auto [first, is_new] = first_seen.emplace(test.name, test.location);
    if (!is_new) {
      suite.errors.emplace_back(
          ErrorKind::malformed,
          fmt::format("the case name '{}' is taken, at {}", excerpt(test.name), first->second), "",
          test.location);
    }
    return !is_new;
  });
}

}  // namespace

fs::path bundled(std::string_view folder) {
  return fs::weakly_canonical(fs::read_symlink("/proc/self/exe").parent_path() /
                              "../share/optruth" / folder);
}

Suite load_suite(std::span<const fs::path> paths, const Limits& limits) {
  Suite suite;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    try {
      for (const fs::path& file : files_under(path, suite)) {
        if (!seen.insert(fs::absolute(file).lexically_normal()).second) continue;
        suite.files.push_back(file);
        if (extension_of(file) == ".hlo") {
          throw Error(ErrorKind::malformed,
                      "this is a program, not a case file: `optruth run` runs it, and "
                      "`optruth extract` makes cases from it",
                      {}, {file.string()});
        }
        // A folder's .stablehlo files are passed over, since each finding has one beside it.
        if (extension_of(file) == ".mlir" || extension_of(file) == ".stablehlo") {
          read_test_file(file, suite);
        } else {
          read_case_file(file, suite, limits);
        }
      }
    } catch (const Error& error) {
      suite.errors.push_back(error);
    } catch (const fs::filesystem_error& error) {
      suite.errors.push_back(unreadable(path, error.code()));
    }
  }
  reject_repeated_names(suite);
  for (const Case& test : suite.cases) suite.names.insert(test.name);
  return suite;
}

bool holds_cases(const fs::path& folder) {
  std::vector<fs::path> files;
  Suite unread;
  list_folder(folder, files, unread);
  return !files.empty() || !unread.errors.empty();
}

bool matches_any(const std::string& name, std::span<const std::string> globs) {
  return std::ranges::any_of(
      globs, [&](const std::string& glob) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

std::string glob_for(const std::string& name) {
  std::string glob;
  for (const char c : name)
    glob += std::string_view("*?[\\").find(c) == std::string_view::npos ? std::string{c}
                                                                        : std::string{'\\', c};
  return glob;
}

void filter_cases(Suite& suite, std::span<const std::string> globs) {
  std::erase_if(suite.cases, [&](const Case& test) { return !matches_any(test.name, globs); });
}

}  // namespace optruth
