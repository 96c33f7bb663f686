// What the commands write, and the care that it destroys nothing.
#pragma once

#include <functional>

#include "tools/cli/commands.h"

namespace optruth::cli {

// An empty path stands for none. Throws unless each can be written, and is neither another of them
// nor an input.
void require_free_outputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs = {});

bool is_among(const Path& file, const std::vector<Path>& files);
// The files that the command of an `exec:` back end names, and that of the profile.
std::vector<Path> files_named_by(const BackendOptions& backend, const std::string& profile = {});

struct Output {
  Path path;
  std::function<std::string()> text;
};
// Returns whether all could be written. One that cannot does not cost the others.
bool write_outputs(const std::vector<Output>& outputs);

// As 0.npy, 1.npy and so on, in place of all the tensors of an earlier run. One of those that is an
// input is kept, with ".old" after its name.
// Returns whether they differ from those.
bool write_tensors(const Path& folder, const Tensors& tensors, const std::vector<Path>& inputs);

}  // namespace optruth::cli
