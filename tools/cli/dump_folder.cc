#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/commands.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {

// XLA dumps each module before and after its passes, among many files of other kinds.
std::vector<Path> programs_under(const Path& path) {
  if (!std::filesystem::is_directory(path)) return {path};
  std::vector<Path> files;
  int others = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
    const std::string name = entry.path().filename().string();
    const bool is_program = name.ends_with(".hlo") || name.ends_with(".mlir") ||
                            name.ends_with("before_optimizations.txt") ||
                            name.ends_with("after_optimizations.txt");
    // Its code generator dumps MLIR of its own, which holds none of the model's ops.
    const bool is_generated = name.starts_with("module_") && name.ends_with(".mlir");
    if (entry.is_directory()) continue;
    if (is_program && !is_generated && !name.starts_with('.')) {
      files.push_back(entry.path());
    } else {
      ++others;
    }
  }
  if (files.empty())
    throw Error(ErrorKind::malformed,
                "this folder holds no .hlo, .mlir or *_optimizations.txt files", {},
                {path.string()});
  if (others > 0)
    warn("{}: passed over {} files that are no module before or after optimization\n",
         path.string(), others);
  std::ranges::sort(files);
  return files;
}

}  // namespace optruth::cli
