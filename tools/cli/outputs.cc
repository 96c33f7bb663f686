#include "tools/cli/outputs.h"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "interpreter/formats/files.h"
#include "interpreter/formats/npy/npy.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {

namespace fs = std::filesystem;

bool is_among(const Path& file, const std::vector<Path>& files) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && std::ranges::any_of(files, [&](const Path& other) {
           return fs::equivalent(file, other, ignored);
         });
}

void require_free_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
  std::set<Path> taken;
  for (const Path& path : outputs) {
    if (path.empty()) continue;
    require_writable_file(path);
    const bool is_file = fs::is_regular_file(path) || !fs::exists(path);
    if (!taken.insert(is_file ? fs::weakly_canonical(fs::absolute(path)) : path).second)
      fail(ErrorKind::malformed, "{}: two reports would be written there", path.string());
    if (is_among(path, inputs))
      fail(ErrorKind::malformed, "{} is an input, and a report would destroy it", path.string());
  }
}

std::vector<Path> files_named_by(const BackendOptions& backend, const std::string& profile) {
  constexpr std::string_view kExec = "exec:";
  std::vector<std::string> words;
  if (backend.name.starts_with(kExec))
    boost::split(words, backend.name.substr(kExec.size()), boost::is_any_of(" \t\"';"));
  words.push_back(profile);
  return {words.begin(), words.end()};
}

bool write_outputs(const std::vector<Output>& outputs) {
  bool all_written = true;
  for (const auto& [path, text] : outputs) {
    try {
      if (!path.empty()) write_file(path, text());
    } catch (const Error& error) {
      warn("{}\n", error.what());
      all_written = false;
    }
  }
  return all_written;
}

bool write_tensors(const Path& folder, const Tensors& tensors, const std::vector<Path>& inputs) {
  bool has_changed = false;
  for (std::size_t i = 0;; ++i) {
    const Path file = folder / fmt::format("{}.npy", i);
    const bool exists = fs::is_regular_file(file);
    if (i >= tensors.size() && !exists) return has_changed;
    const std::string bytes = i < tensors.size() ? encode_npy(tensors[i]) : "";
    has_changed = has_changed || !exists || bytes != read_file(file);
    if (is_among(file, inputs)) {
      write_file(file.string() + ".old", read_file(file));
      warn("{0} was an input, and is kept as {0}.old\n", file.string());
    } else if (i >= tensors.size()) {
      warn("{} is removed, since it would be taken for a tensor of this run\n", file.string());
    }
    if (i < tensors.size()) {
      write_file(file, bytes);
    } else {
      fs::remove(file);
    }
  }
}

}  // namespace optruth::cli
